/* macOS hands orphans to launchd, so a guardian reaches only its child's process group. */
#include "posix/orphans.h"

void orphans_adopt(void) {
}

void orphans_signal(int number, int spared_group, bool spares_guardians) {
    (void)number;
    (void)spared_group;
    (void)spares_guardians;
}
