// Internet addresses, which every system declares alike but in another header.
#ifndef SN_SYSTEM_SOCKETS_H
#define SN_SYSTEM_SOCKETS_H

#ifdef _WIN32
#include <winsock2.h>
#else
#include <arpa/inet.h>
#endif

// Why the last call on a socket failed.
const char *sn_socket_failure(void);

#endif
