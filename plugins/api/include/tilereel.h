/* tilereel.h: the frontend plugin ABI, version 1. MIT licence.
 *
 * A frontend is a shared library that presents views and polls for input. The host owns the
 * loop, the clock, the screens, the key map and the store.
 *
 * Order:     tilereel_frontend; then open; then present and poll in any order; then close.
 * Threads:   the host calls an instance from one thread, and never from inside another call.
 * Lifetimes: what the host passes is borrowed for that call. A library is never unloaded.
 * Text:      UTF-8.
 * Signals:   the host catches none. They are the frontend's from open to close.
 * Growth:    within a version, structs gain fields only at their end, and constants keep their
 *            values. Before touching a field that a later header added, check the struct's size.
 *            The host takes a field that a shorter table lacks for zero, and skips the rest of
 *            a longer one.
 */
#ifndef TILEREEL_H
#define TILEREEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
#define TILEREEL_EXPORT __declspec(dllexport)
#else
#define TILEREEL_EXPORT __attribute__((visibility("default")))
#endif

#define TILEREEL_ABI_VERSION 1

/* What open, present and poll return. */
#define TILEREEL_OK 0
#define TILEREEL_FAILED (-1)

/* Capabilities, joined with |. The host ignores bits that it does not know. */
#define TILEREEL_REAL_TIME 1  /* Can show a game that moves on its own. */
#define TILEREEL_WANTS_TEXT 2 /* Reads a frame's text. */
#define TILEREEL_WANTS_VIEW 4 /* Reads a frame's view. */
#define TILEREEL_OWN_WINDOW 8 /* Takes input from a window of its own, not from standard input. */

/* One screen, whole. A form that the capabilities do not ask for is empty, never NULL. */
typedef struct tilereel_frame {
    uint32_t size; /* Of this struct, as the host knows it. */

    /* A MessagePack map with named fields. Skip the names that you do not know. */
    const uint8_t *view;
    size_t view_length;

    /* The same, laid out in lines that each end in \n, with no other control character.
     * A zero follows, which the length does not count. */
    const char *text;
    size_t text_length;
} tilereel_frame;

/* Kinds of input. The host takes one that it does not know for NONE. */
#define TILEREEL_INPUT_NONE 0              /* Nothing came. Allowed before the timeout, too. */
#define TILEREEL_INPUT_KEY 1               /* See key and stroke. */
#define TILEREEL_INPUT_LINE 2              /* An action's name, a choice or an answer: see line. */
#define TILEREEL_INPUT_RESIZE 3            /* See columns, rows and fits. */
#define TILEREEL_INPUT_FOCUS_LOST 4        /* The player looks away, or the process will stop. */
#define TILEREEL_INPUT_RELEASES_REPORTED 5 /* From now on, a release follows every press. */
#define TILEREEL_INPUT_PIPED 6             /* Input is a pipe or a file. Before any key. */
#define TILEREEL_INPUT_ENDED 7             /* No more input. Once; later polls must still wait. */
#define TILEREEL_INPUT_CLOSED 8            /* Leave now: Ctrl-C, a signal, a hang-up. */

#define TILEREEL_STROKE_PRESS 0
#define TILEREEL_STROKE_REPEAT 1
#define TILEREEL_STROKE_RELEASE 2

/* A key is the code point of a printable character as typed, or one of these. */
#define TILEREEL_KEY_UP 0x110000
#define TILEREEL_KEY_DOWN 0x110001
#define TILEREEL_KEY_LEFT 0x110002
#define TILEREEL_KEY_RIGHT 0x110003
#define TILEREEL_KEY_ENTER 0x110004
#define TILEREEL_KEY_ESCAPE 0x110005
#define TILEREEL_KEY_BACKSPACE 0x110006
#define TILEREEL_KEY_TAB 0x110007
#define TILEREEL_KEY_DELETE 0x110008
#define TILEREEL_KEY_HOME 0x110009
#define TILEREEL_KEY_END 0x11000A
#define TILEREEL_KEY_PAGE_UP 0x11000B
#define TILEREEL_KEY_PAGE_DOWN 0x11000C
#define TILEREEL_KEY_SHIFT 0x11000D /* Either one. The host of release 1.0 ignores it. */

/* The host sets size and zeroes the rest. Set kind, and the fields that go with it. */
typedef struct tilereel_input {
    uint32_t size; /* Of this struct, as the host knows it. */
    uint32_t kind;

    uint32_t key;
    uint32_t stroke;

    uint16_t columns;
    uint16_t rows;
    uint32_t fits; /* 0 while "too small" shows in place of the view. */

    /* Yours, and valid until the host's next call. It needs no zero. */
    const char *line;
    size_t line_length;
} tilereel_input;

/* The table and its strings must last, unchanged, as long as the process. */
typedef struct tilereel_table {
    uint32_t abi_version; /* TILEREEL_ABI_VERSION. First in every version. */
    uint32_t size;        /* sizeof(tilereel_table). Second in every version. */

    const char *name;        /* What --frontend calls it: letters, digits, - and _. */
    const char *description; /* One line, or NULL. */
    uint32_t capabilities;

    /* Takes over the terminal. Whatever it stores in *instance is passed to the other calls.
     * If it fails, it undoes its own work: close is not called. */
    int32_t (*open)(void **instance);

    /* Shows a frame in place of the one before. Never waits for an animation. */
    int32_t (*present)(void *instance, const tilereel_frame *frame);

    /* Waits for one input, for at most timeout_ms, or without limit if that is negative. */
    int32_t (*poll)(void *instance, int32_t timeout_ms, tilereel_input *input);

    /* Gives the terminal back. Called once, also after present or poll has failed. */
    void (*close)(void *instance);

    /* Why the last call failed, or NULL. Valid until the host's next call. Comes before close;
     * after a failed open, instance is NULL. This function alone may be left out. */
    const char *(*last_error)(void *instance);

    /* Leave it NULL. The table of release 1.0 ends before it. */
    void (*reserved)(void);
} tilereel_table;

/* The one symbol to export. It may be called many times, and only to list the frontend, so it
 * must be quick and leave the terminal alone. */
TILEREEL_EXPORT const tilereel_table *tilereel_frontend(void);

#ifdef __cplusplus
}
#endif

#endif
