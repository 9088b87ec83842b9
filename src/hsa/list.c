#include "worker/jobs.h"
#include "worker/library.h"

void hsa_list(void)
{
    static void (*entry)(void);
    static const struct entry_point entries[] = {{"hsa_init", &entry, false}};
    library_open_loader("libhsa-runtime64.so.1", entries, COUNT_OF(entries));
}
