#include "model/backend.h"

#include "output/tree.h"

static void describe(struct page *page, const struct subject *subject)
{
    tree_show_subject(page, subject, NULL);
}

const struct backend hsa_backend = {.describe = describe};
