/* A Connect Four engine in C, which speaks the protocol of docs/protocol.md.
 *
 *     cc -o my-engine examples/engine.c
 *     springtide arena connect-four engine:./my-engine random
 *
 * It wins or blocks when it can, and otherwise keeps to the middle. A larger engine should use a
 * JSON library: this one only looks for a few keys.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 7, LONGEST_LINE = 1000002 };

static char line[LONGEST_LINE];
static int discs[SIDE][SIDE], heights[SIDE]; /* a seat's number plus 1, or 0 */

/* What follows the first such key in the line. */
static const char *after(const char *key) {
    const char *found = strstr(line, key);
    return found ? found + strlen(key) : "";
}

static int is(const char *type) { return strncmp(after("\"type\":\""), type, strlen(type)) == 0; }

static int run(int column, int row, int across, int up, int seat) {
    column += across, row += up;
    if (column < 0 || column >= SIDE || row < 0 || row >= SIDE) return 0;
    return discs[column][row] == seat + 1 ? 1 + run(column, row, across, up, seat) : 0;
}

static int wins(int column, int seat) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        int across = steps[i][0], up = steps[i][1], row = heights[column];
        if (run(column, row, across, up, seat) + run(column, row, -across, -up, seat) >= 3) return 1;
    }
    return 0;
}

static char choose(int seat) {
    int best = 0, best_merit = -SIDE;
    for (int column = 0; column < SIDE; column++) {
        char move[] = {'d', 'r', 'o', 'p', ' ', (char)('a' + column), 0};
        if (!strstr(after("\"legal\":"), move)) continue;
        int merit = 100 * wins(column, seat) + 10 * wins(column, 1 - seat) - abs(column - 3);
        if (merit > best_merit) best = column, best_merit = merit;
    }
    return (char)('a' + best);
}

int main(void) {
    while (fgets(line, sizeof line, stdin) && !is("quit")) {
        if (is("game") && *after("\"start\":") == '{') {
            puts("{\"type\":\"error\",\"message\":\"I only start from an empty board\"}");
        } else if (is("game")) {
            memset(discs, 0, sizeof discs);
            memset(heights, 0, sizeof heights);
            puts("{\"type\":\"ready\"}");
        } else if (is("record")) {
            int column = *after("\"move\":\"drop ") - 'a';
            discs[column][heights[column]++] = atoi(after("\"actor\":")) + 1;
        } else if (is("choose")) {
            long id = atol(after("\"id\":"));
            char column = choose(atoi(after("\"seat\":")));
            printf("{\"type\":\"move\",\"id\":%ld,\"move\":\"drop %c\"}\n", id, column);
        } else {
            puts("{\"type\":\"error\",\"message\":\"I only choose moves\"}");
        }
        fflush(stdout);
    }
    return 0;
}
