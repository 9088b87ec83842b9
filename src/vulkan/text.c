#include "output/tree.h"
#include "vulkan/backend.h"

void vulkan_describe(struct page *page, const struct subject *subject)
{
    tree_show_subject(page, subject, NULL);
}
