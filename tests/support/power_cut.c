/* Preloaded on a host. Lists the changes that our jobs make to files, and kills the job after the chosen one. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((int (*)())dlsym(RTLD_NEXT, #name))
#define LINE 256 /* all of one length, so that the list's size counts them, across processes */

static int after(int result, const char *verb, const char *path) {
    char line[LINE + 1], chosen[16] = "";
    if (result < 0 || !getenv("PROVISION_JOB") || readlink(FOLDER "/chosen", chosen, sizeof chosen - 1) < 0)
        return result;
    /* What uv writes depends on its cache and its threads, and never lies outside the staging folder. */
    if (!strcmp(program_invocation_short_name, "uv") || strstr(path, "__pycache__"))
        return result;
    int list = REAL(open)(FOLDER "/changes", O_WRONLY | O_APPEND | O_CREAT, 0600);
    snprintf(line, sizeof line, "%-6s %-*.*s\n", verb, LINE - 8, LINE - 8, path);
    if (write(list, line, LINE) == LINE && lseek(list, 0, SEEK_CUR) == atol(chosen) * LINE)
        kill(0, SIGKILL);
    close(list);
    return result;
}

#define OPEN(name)                                                       \
    int name(const char *path, int flags, ...) {                         \
        va_list rest;                                                    \
        va_start(rest, flags);                                           \
        int result = REAL(name)(path, flags, va_arg(rest, mode_t));      \
        va_end(rest);                                                    \
        return flags & O_CREAT ? after(result, "create", path) : result; \
    }

OPEN(open)
OPEN(open64)
int mkdir(const char *path, mode_t mode) { return after(REAL(mkdir)(path, mode), "mkdir", path); }
int rename(const char *old, const char *path) { return after(REAL(rename)(old, path), "rename", path); }
int unlink(const char *path) { return after(REAL(unlink)(path), "unlink", path); }
