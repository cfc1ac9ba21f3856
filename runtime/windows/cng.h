/* The cryptography of Windows, which stands in for OpenSSL. */
#ifndef MCRUN_WINDOWS_CNG_H
#define MCRUN_WINDOWS_CNG_H

#include <uv.h>

/* These need windows.h, which uv.h brings. */
#include <bcrypt.h>
#include <wincrypt.h>

#endif
