#ifndef MCRUN_WINDOWS_STRING_H
#define MCRUN_WINDOWS_STRING_H

#include_next <string.h>

void *memmem(const void *bytes, size_t length, const void *wanted, size_t wanted_length);

#endif
