#ifndef MCRUN_IO_PORTS_H
#define MCRUN_IO_PORTS_H

/* A TCP port that is free on the loopback address just now, or a libuv error. */
int ports_find_free(void);

#endif
