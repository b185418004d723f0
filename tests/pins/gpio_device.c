// Preloaded into a process, this answers for /dev/gpiochip* as the kernel would (its second GPIO interface),
// so that the real lgpio runs with no Pi. Tests reach the tables below, and `set_contact`, through ctypes.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { CHIPS = 16, LINES = 54, FILES = 1024, KEPT_RISES = 4096 };

struct line {
    __u64 flags;   // as it was claimed, or 0 while it is free
    int chip;      // through which it was claimed
    int busy;      // something else holds it
    int grounded;  // its button is down
    int level;     // as last written
    int writes;
    int rises;
    int events;    // the writing end of the pipe that stands for the claim
    double rose_at[KEPT_RISES];
};

char labels[CHIPS][GPIO_MAX_NAME_SIZE];  // a chip with no label refuses to open
struct line lines[LINES];

static char *chip_of[FILES];
static struct line *line_of[FILES];

static int fail(int reason) {
    errno = reason;
    return -1;
}

static __u64 nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

// With no pull-up, an open contact reads low here, which is the worst that a floating pin can do.
static int reading(struct line *line) {
    if (line->flags & GPIO_V2_LINE_FLAG_OUTPUT) return line->level;
    return (line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP) && !line->grounded;
}

void set_contact(int number, int grounded) {
    struct line *line = &lines[number];
    int before = reading(line);
    line->grounded = grounded;
    int high = reading(line);
    if (high == before) return;
    if (!(line->flags & (high ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING))) return;
    struct gpio_v2_line_event event = {
        .timestamp_ns = nanoseconds(),
        .id = high ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = number,
    };
    syscall(SYS_write, line->events, &event, sizeof event);
}

// One call, so that no pause of the test's own can come between the bounces.
void chatter(int number, int changes) {
    while (changes--) set_contact(number, !lines[number].grounded);
}

static int claim(int chip, struct gpio_v2_line_request *request) {
    if (request->num_lines != 1 || request->offsets[0] >= LINES) return fail(EINVAL);
    struct line *line = &lines[request->offsets[0]];
    if (line->flags || line->busy) return fail(EBUSY);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK)) return -1;
    line->flags = request->config.flags | GPIO_V2_LINE_FLAG_USED;
    line->chip = chip;
    line->events = ends[1];
    line_of[request->fd = ends[0]] = line;
    return 0;
}

static int ask_chip(int chip, unsigned request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = argument;
        snprintf(info->name, sizeof info->name, "gpiochip%d", chip);
        memcpy(info->label, labels[chip], sizeof info->label);
        info->lines = LINES;
        return 0;
    }
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = argument;
        if (info->offset >= LINES) return fail(EINVAL);
        info->flags = lines[info->offset].flags ?: GPIO_V2_LINE_FLAG_INPUT;
        return 0;
    }
    return request == GPIO_V2_GET_LINE_IOCTL ? claim(chip, argument) : fail(EINVAL);
}

static int ask_line(struct line *line, unsigned request, struct gpio_v2_line_values *values) {
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) {
        values->bits = reading(line);
        return 0;
    }
    if (request != GPIO_V2_LINE_SET_VALUES_IOCTL) return fail(EINVAL);
    if (!(line->flags & GPIO_V2_LINE_FLAG_OUTPUT)) return fail(EPERM);
    int level = values->bits & 1;
    if (level && !line->level) line->rose_at[line->rises++ % KEPT_RISES] = nanoseconds() / 1e9;
    line->level = level;
    line->writes++;
    return 0;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    unsigned chip;
    if (sscanf(path, "/dev/gpiochip%u", &chip) != 1) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
    if (chip >= CHIPS || !labels[chip][0]) return fail(EACCES);
    int file = syscall(SYS_openat, AT_FDCWD, "/dev/null", flags);
    if (file >= 0) chip_of[file] = labels[chip];
    return file;
}

int ioctl(int file, unsigned long request, void *argument) {
    if (file >= 0 && file < FILES) {
        if (chip_of[file]) return ask_chip((chip_of[file] - labels[0]) / sizeof labels[0], request, argument);
        if (line_of[file]) return ask_line(line_of[file], request, argument);
    }
    return syscall(SYS_ioctl, file, request, argument);
}

int close(int file) {
    if (file >= 0 && file < FILES) {
        if (line_of[file]) {
            line_of[file]->flags = 0;
            syscall(SYS_close, line_of[file]->events);
        }
        chip_of[file] = NULL;
        line_of[file] = NULL;
    }
    return syscall(SYS_close, file);
}
