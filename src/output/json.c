#include "model/document.h"
#include "output/output.h"

void output_json(FILE *out, const struct snapshot *snapshot)
{
    json_object *document = document_from_snapshot(snapshot);
    const char *text =
        json_object_to_json_string_ext(document, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                     JSON_C_TO_STRING_NOSLASHESCAPE);
    must_have(text ? document : NULL);
    fprintf(out, "%s\n", text);
    json_object_put(document);
}
