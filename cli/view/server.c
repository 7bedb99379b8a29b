#include "view/server.h"

#include "base/stopwatch.h"
#include "system/sockets.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_SECONDS = 30, MOST_CONNECTIONS = 64 };

// Takes the body, which is on the heap.
static enum MHD_Result answer(struct MHD_Connection *connection, unsigned status, const char *type,
                              char *body) {
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"}, // these two give the page a finer clock
        {"Cross-Origin-Embedder-Policy", "require-corp"},
        {"Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: "
                                    "blob:; frame-ancestors 'none'"}};
    struct MHD_Response *response =
        body ? MHD_create_response_from_buffer(strlen(body), body, MHD_RESPMEM_MUST_FREE) : NULL;
    if (!response) return free(body), MHD_NO;
    for (size_t i = 0; i < SN_COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    const enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result say(struct MHD_Connection *connection, unsigned status, const char *words) {
    return answer(connection, status, "text/plain; charset=utf-8", strdup(words));
}

static bool is_ours(const cli_server *server, const char *scheme, const char *name) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; i < SN_COUNT_OF(hosts); i++) {
        char ours[64];
        snprintf(ours, sizeof ours, "%s%s:%u", scheme, hosts[i], server->port);
        if (strcmp(name, ours) == 0) return true;
    }
    return false;
}

// Any site can have a browser ask for a loopback address, by a name of its own too.
static bool is_welcome(const cli_server *server, struct MHD_Connection *connection) {
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
    return host && is_ours(server, "", host) && (!origin || is_ours(server, "http://", origin));
}

static enum MHD_Result give_data(const cli_server *server, struct MHD_Connection *connection) {
    const char *after = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "after");
    if (after && strtoll(after, NULL, 10) == server->edition->version)
        return say(connection, MHD_HTTP_NO_CONTENT, "");
    return answer(connection, MHD_HTTP_OK, "application/json", edition_data(server->edition, true));
}

// NOLINTBEGIN(readability-non-const-parameter): the library's signature
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state) {
    // NOLINTEND(readability-non-const-parameter)
    const cli_server *server = user;
    (void)version, (void)upload, (void)upload_size, (void)state;
    if (!is_welcome(server, connection))
        return say(connection, MHD_HTTP_FORBIDDEN, "This serves only its own page.\n");
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return say(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Nothing can be sent here.\n");
    if (strcmp(path, "/data") == 0) return give_data(server, connection);
    if (strcmp(path, "/favicon.ico") == 0) return say(connection, MHD_HTTP_NO_CONTENT, "");
    if (strcmp(path, "/") != 0) return say(connection, MHD_HTTP_NOT_FOUND, "No such page.\n");
    return answer(connection, MHD_HTTP_OK, "text/html; charset=utf-8",
                  fill_page(server->page, server->edition, true));
}

bool start_server(cli_session *session, cli_server *server) {
    struct sockaddr_in loopback = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)server->port),
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server->daemon =
        MHD_start_daemon(MHD_NO_FLAG, 0, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR,
                         &loopback, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_END);
    if (!server->daemon) {
        return SN_FAIL(session->context, sn_in_file(session->name), "cannot listen on port %u: %s",
                       server->port, sn_socket_failure());
    }
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

void serve(const cli_server *server, int milliseconds) {
    const int64_t began = sn_nanoseconds();
    for (int64_t spent = 0; spent < milliseconds; spent = (sn_nanoseconds() - began) / 1000000)
        MHD_run_wait(server->daemon, (int32_t)(milliseconds - spent));
}

void stop_server(const cli_server *server) {
    MHD_stop_daemon(server->daemon);
}
