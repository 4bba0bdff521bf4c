/* A whole frontend for Unix: it prints each frame, and reads keys from a terminal or a pipe.
 *   cc -shared -fPIC -I ../api/include tiny.c -o tiny.so && tilereel --frontend ./tiny.so */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "tilereel.h"

enum { NOTHING = -1, END = -2, CTRL_C = 3, ESC = 27, WAIT_MS = 200 };
static struct termios usual;
static int terminal, greeted, ended;

static int32_t tiny_open(void **instance) {
    greeted = ended = 0;
    terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    struct termios raw = usual;
    raw.c_lflag &= ~(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    return terminal && tcsetattr(STDIN_FILENO, TCSANOW, &raw) ? TILEREEL_FAILED : TILEREEL_OK;
}

static int32_t tiny_present(void *instance, const tilereel_frame *frame) {
    return printf("\n%s", frame->text) < 0 || fflush(stdout) ? TILEREEL_FAILED : TILEREEL_OK;
}

/* The next byte. Once input has ended, this only waits. */
static int next_byte(int32_t timeout_ms) {
    fd_set ready;
    FD_ZERO(&ready);
    if (!ended) FD_SET(STDIN_FILENO, &ready);
    struct timeval limit = {timeout_ms / 1000, timeout_ms % 1000 * 1000};
    if (select(1, &ready, NULL, NULL, timeout_ms < 0 ? NULL : &limit) <= 0) return NOTHING;
    unsigned char byte;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : END;
}

/* The key that starts with this byte, or 0, which the host ignores. */
static uint32_t key_from(int byte) {
    if (byte == '\n') return TILEREEL_KEY_ENTER;
    if (byte == '\b' || byte == 127) return TILEREEL_KEY_BACKSPACE;
    if (byte != ESC) return byte < 127 ? byte : 0;
    int alt = (byte = next_byte(WAIT_MS)) == ESC;
    if (alt) byte = next_byte(WAIT_MS);
    if (byte < 0) return TILEREEL_KEY_ESCAPE;
    if (byte && strchr("]PX^_", byte)) { /* A string, up to BEL or ESC and a backslash. */
        while ((byte = next_byte(WAIT_MS)) >= ' ') {}
        if (byte == ESC) next_byte(WAIT_MS);
        return 0;
    }
    if (byte != '[' && byte != 'O') return 0; /* Alt with a key. */
    do byte = next_byte(WAIT_MS); while (byte >= ' ' && byte < '@');
    if (byte == '[') return next_byte(WAIT_MS), 0; /* A function key on the Linux console. */
    static const uint32_t arrows[] = {
        TILEREEL_KEY_UP, TILEREEL_KEY_DOWN, TILEREEL_KEY_RIGHT, TILEREEL_KEY_LEFT};
    return !alt && byte >= 'A' && byte <= 'D' ? arrows[byte - 'A'] : 0;
}

static int32_t tiny_poll(void *instance, int32_t timeout_ms, tilereel_input *input) {
    if (!terminal && !greeted) {
        greeted = 1;
        input->kind = TILEREEL_INPUT_PIPED;
        return TILEREEL_OK;
    }
    int byte = next_byte(timeout_ms);
    if (byte == CTRL_C || (byte == END && terminal)) {
        input->kind = TILEREEL_INPUT_CLOSED;
    } else if (byte == END) {
        ended = 1;
        input->kind = TILEREEL_INPUT_ENDED;
    } else if (byte != NOTHING) {
        input->kind = TILEREEL_INPUT_KEY;
        input->key = key_from(byte);
    }
    return TILEREEL_OK;
}

static void tiny_close(void *instance) {
    if (terminal) tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static const char *tiny_error(void *instance) { return strerror(errno); }

const tilereel_table *tilereel_frontend(void) {
    static const tilereel_table table = {
        .abi_version = TILEREEL_ABI_VERSION, .size = sizeof table,
        .name = "tiny", .description = "An example in C that prints each frame",
        .capabilities = TILEREEL_WANTS_TEXT | TILEREEL_REAL_TIME,
        .open = tiny_open, .present = tiny_present, .poll = tiny_poll,
        .close = tiny_close, .last_error = tiny_error,
    };
    return &table;
}
