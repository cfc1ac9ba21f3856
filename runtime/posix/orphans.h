/* The descendants of a guardian whose parents have ended. */
#ifndef MCRUN_POSIX_ORPHANS_H
#define MCRUN_POSIX_ORPHANS_H

#include <stdbool.h>

/* From now on they become this process's children. */
void orphans_adopt(void);
/* Signals those outside `spared_group`. The guardian of a mcrun under this one ends by itself, once
 * it has cleaned up after that mcrun, so it can be spared too. */
void orphans_signal(int number, int spared_group, bool spares_guardians);

#endif
