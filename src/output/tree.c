#include "output/tree.h"

#include <stdlib.h>

char *tree_flat_text(json_object *value)
{
    if (json_object_is_type(value, json_type_boolean))
        return text_copy(json_object_get_boolean(value) ? "Yes" : "No");
    return json_object_is_type(value, json_type_array) ? value_join(value, ", ")
                                                       : value_text(value);
}

static void show(struct page *page, enum tone tone, const char *key, json_object *value,
                 tree_speller *spell)
{
    if (value_is_flat(value)) {
        char *text = spell ? spell(key, value) : NULL;
        page_take_field(page, key, text ? text : tree_flat_text(value));
        return;
    }
    if (value_count(value) == 0) {
        page_field(page, key, "");
        return;
    }
    page_enter(page, tone, "%s", key);
    VALUE_EACH_MEMBER (member, value)
        show(page, TONE_PLAIN, member.key, member.val, spell);
    VALUE_EACH_ITEM (item, value) {
        char *number = text_format("#%zu", item.index);
        if (value_count(item.val) || value_is_flat(item.val))
            show(page, TONE_PLAIN, number, item.val, spell);
        free(number);
    }
    page_leave(page);
}

void tree_show(struct page *page, const char *key, json_object *value, tree_speller *spell)
{
    show(page, TONE_PLAIN, key, value, spell);
}

void tree_show_subject(struct page *page, const struct subject *subject, tree_speller *spell)
{
    VALUE_EACH_MEMBER (property, subject->properties)
        show(page, TONE_SECTION, property.key, property.val, spell);
    VALUE_EACH_MEMBER (error, subject->errors)
        page_error(page, error.key, error.val);
}
