/* The small things in which systems differ, and that libuv does not cover. */
#ifndef MCRUN_IO_SYSTEM_H
#define MCRUN_IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <uv.h>

/* Call it first. After it the standard streams are open, and they and all files pass bytes
 * unchanged. */
void system_start(void);
/* A path that starts this program again. */
const char *system_own_binary(void);
/* Rewrites a path that the system gave, so that slashes separate its parts. */
void system_tidy_path(char *path);
/* Starts a program with no guardian and no streams, so that it outlives mcrun. Gives 0 or a libuv
 * error. */
int system_detach(const char **command);
/* Gives 0 or a libuv error, which is UV_ENOTSUP where files have to be copied instead. */
int system_link_file(const char *original, const char *link);
/* Whether to try again to remove or replace a file, after this result of so many attempts. If so,
 * it has waited for a moment first. */
bool system_retries(int result, int attempts);
/* Takes bytes that are in the pipe now, without waiting, and gives their number. */
size_t system_read_waiting(uv_pipe_t *pipe, char *bytes, size_t size);
/* Keeps a socket that libuv did not open from the programs that we start. */
void system_keep_socket(uv_os_sock_t socket);
int system_close_socket(uv_os_sock_t socket);
/* Turns off the delay of TCP's acknowledgements, if the system can. That may lapse with time. */
void system_acknowledge_at_once(uv_os_sock_t socket);
extern const bool SYSTEM_CAN_ACKNOWLEDGE_AT_ONCE;

#endif
