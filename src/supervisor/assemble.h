/* Moves what the probes brought back into the snapshot, in order, and gives everything its id. */
#ifndef DEVINFO_ASSEMBLE_H
#define DEVINFO_ASSEMBLE_H

#include "supervisor/survey.h"

void assemble(struct survey *survey);

#endif
