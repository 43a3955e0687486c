/* The built-in lessons, taken at 80x24 as a learner would. The keys come from each lesson's own
 * text: all that stands in backticks is pressed, in order. A claim quotes some of that text, and
 * says what the screen must show once the keys up to the end of the quotation are pressed. */
#include "base/memory.h"
#include "lesson/lesson.h"
#include "tests/harness/test.h"

enum {
    LESSON_ROWS = 5, /* below the header and the pane's title */
    MOST_SIGHTS = 5,
    MOST_PAGES = 20,
};

typedef struct {
    int lesson;
    const char *quotation;
    const char *sights[MOST_SIGHTS]; /* one that starts with `~` must be absent */
} Claim;

static const Claim claims[] = {
    {1,
     "all loaded before any is used",
     {"offset a b c d", "d = mem[data + offset + 12] 5 ● │ │ │ ┬"}},
    {1, "lists the five values", {"5 live", "│ offset 1", "│ a 1", "│ d 1", "~│ data"}},
    {1, "`Esc` closes the list", {"~5 live"}},
    {1, "%offset gets v0", {"offset goes into v0"}},
    {1, "takes the next step", {"step 7 of"}},
    {1, "takes it back", {"step 6 of"}},
    {1, "five registers filled", {"5 in use", "v4 ■d"}},
    {1, "`]` asks you", {"Which register will ab get?", "[v0] v1"}},
    {1, "`l` moves on to v1", {"[v1]"}},
    {1, "ends where that of %ab starts", {"Right.", "═■ab"}},
    {1, "has to wait in memory", {"a gets no register, so it waits in memory", "VGPRs 4"}},
    {1, "as LLVM writes it", {"GLOBAL_LOAD_DWORD_SADDR s[4:5], %offset"}},
    {1, "again comes back", {"mem[data + offset]", "~GLOBAL_"}},
    {1, "explains the terms", {"On this screen"}},
    {1, "until `Esc`", {"2 Code"}},

    {2, "%idle is the lightest", {"idle assign 0.00368", "x assign 0.0067", "busy assign 0.0151"}},
    {2, "asks who is evicted first", {"busy (weight 0.0151) is about to evict"}},
    {2, "Try %idle: `l`", {"[idle"}},
    {2, "It was %offset", {"No: idle lives in one block", "busy takes v0 away from offset"}},
    {2, "the next eviction", {"offset (weight 0.0122) is about to evict"}},
    {2, "is right this time", {"Right.", "offset takes v1 away from idle"}},
    {2, "what protects %busy", {"the evictor's cascade, 1", "cascade is not lower"}},
    {2, "go back", {"offset takes v1 away from idle", "~cascade"}},
    {2, "no eviction at all", {"There is no later eviction", "step 0 of"}},

    {3, "Where will it be reloaded?", {"loaded is about to be spilled"}},
    {3, "the line that reads it", {"▸ mem[data + offset + 8] = loaded"}},
    {3, "`Enter` answers", {"Right.", "» loaded_2 = stack.0"}},
    {3, "shows the stack slot", {"%stack.0 loaded 4 B scratch"}},
    {3, "just before it is read", {"» constant_1 = 1234", "computed again"}},
    {3, "marked unused", {"= 1234 (unused)"}},
    {3, "deletes it", {"~(unused)", "+ stack.0 = loaded_1"}},
    {3, "the one given up", {"constant gets no register", "= loaded ", "~stack.0"}},
    {3, "shows the failure", {"ran out of", "needs 3 registers at once"}},

    {4, "the way round the loop", {"╔▸┌─▼─ bb.1 ↻", "scale is live"}},
    {4, "starts with a copy in bb.2", {"» scale_1 = scale_2", "║ │ scale_2 │", "─ copy ─"}},
    {4, "the region costs 2", {"region split of %scale", "edges cost 2.", "~against"}},
    {4, "nothing to beat", {"cost to beat", "v0 2 nothing"}},
    {4, "the copy becomes the store", {"» stack.0 = scale_2", "~scale_1 = scale_2"}},
    {4, "the store is in bb.2", {"╚═┴─╥─ use ─", "─ store ─", "step 18 of 18"}},
    {4, "find no split", {"There is no later split", "step 0 of"}},

    {5, "of a budget of seven", {"5 live", "VGPRs 7"}},
    {5, "in the holes of %quad", {"quad:v[0:3]", "sum:v0", "extra:v2"}},
    {5, "holds a part of %quad", {"Why not v[0:1] for pair?", "quad (weight", "bb.0 pair[1] ="}},
    {5, "now find an eviction", {"offset takes v0 away from quad", "VGPRs 6"}},
    {5, "copies between them", {"quad fits in no register", "» quad_2[1] = quad_1[1]"}},
    {5, "nothing is spilled", {"There is no later spill", "~ S "}},

    {6, "the spill of %late", {"late gets no register", "» stack.0 = late_1"}},
    {6, "a stack slot for now", {"early gets no register", "» stack.1 = early_1"}},
    {6, "the carrier's lanes", {"carrier.lane[0] = early_1[0]", "= carrier.lane[1]", "~stack."}},
    {6, "gives the carrier a register", {"carrier goes into v5"}},
    {6, "lanes 0 and 1", {"late v5 lanes 0-1", "early v5 lanes 0-1"}},
    {6, "four lanes are needed", {"lanes 0-1", "lanes 2-3"}},
    {6, "there is no carrier", {"There is no later spill", "step 0 of"}},

    {7, "the restore in bb.2", {"narrows exec", "░ in if", "restores exec"}},
    {7, "%bias is set first", {"Some lanes are on, or none", "empty.", "│ bb.2 bias = 1000"}},
    {7, "are on again", {"The function's own lanes are on", "▸ end"}},
    {7, "%value stands above the restore", {"» stack.0 = value_2", "misses lanes", "1 error"}},
    {7, "the same instruction", {"It ends: S_MOV_B32", "│ bb.2 bias:s8 = 1000"}},
    {7, "The error goes", {"errors 1 → 0"}},
    {7, "takes in the restore", {"exec = exec | s[6:7] 1 │ ┄┄ prologue ends"}},
    {7, "brings the error back", {"errors 0 → 1"}},
    {7, "no safer for that", {"errors 1 → 0, spills 1 → 0", "hides the exec restore"}},

    {8, "without a colour", {"○ a", "e ○", "○ b", "○ c", "d ○"}},
    {8, "the first colour, v0", {"● a:v0", "○ b"}},
    {8, "must have another", {"● b:v1"}},
    {8, "`]` asks you", {"Which register will e get?", "e meets a:v0 d:v1", "● c:v0"}},
    {8, "more than two live values", {"No: v0 holds a", "e:v2 ●", "~ 3 │"}},
    {8, "%e finds no register", {"e ○", "spills 0 → 1"}},
    {8, "the ring is broken", {"e gets no register", "e_1", "e_2", "e_3"}},
    {8, "now enough", {"● a:v0", "● b:v1", "● c:v0", "● d:v1", "e_3:v1 ●"}},
};

static Lesson *load(const char *path)
{
    Diag diag = {0};
    Lesson *lesson = lesson_load(path, true, &diag);
    CHECK(lesson);
    return lesson;
}

/* Rows `first` up to `end`, joined, with each run of spaces as one. */
static const char *squeeze(const char *screen, int first, int end)
{
    char *out = arena_text(test_arena(), screen);
    size_t length = 0;
    for (int row = 0; *screen; row += *screen++ == '\n') {
        bool space = *screen == ' ' || *screen == '\n';
        if (row >= first && row < end && !(space && length && out[length - 1] == ' '))
            out[length++] = (char)(space ? ' ' : *screen);
    }
    out[length] = '\0';
    return out;
}

static const char *screen_after(int lesson, const char *keys)
{
    return output_of(REGSCOPE("learn", test_format("%d", lesson), "--size=80x24", "--keys", keys));
}

/* A command ends with Enter, and a word names a key. */
static const char *keys_in(const char *text, const char *end)
{
    const char *keys = "";
    while ((text = strchr(text, '`')) && text < end) {
        int length = (int)strcspn(++text, "`");
        bool named = length > 1 && *text != ':';
        keys = test_format("%s%s%.*s%s", keys, named ? "<" : "", length, text,
                           named          ? ">"
                           : *text == ':' ? "<Enter>"
                                          : "");
        text += length + 1;
    }
    return keys;
}

static void check_claim(const Claim *claim, const char *keys)
{
    const char *screen = screen_after(claim->lesson, keys);
    /* The lesson's own words must not pass for what they promise. */
    const char *seen =
        strstr(screen, "L Lesson")
            ? test_format("%s %s", squeeze(screen, 0, 1), squeeze(screen, 2 + LESSON_ROWS, 24))
            : squeeze(screen, 0, 24);
    test_context("lesson %d, at '%s', after '%s':\n%s", claim->lesson, claim->quotation, keys,
                 screen);
    CHECK_LACKS(seen, "does nothing here");
    for (size_t i = 0; i < MOST_SIGHTS && claim->sights[i]; i++) {
        if (*claim->sights[i] == '~')
            CHECK_LACKS(seen, claim->sights[i] + 1);
        else
            CHECK_CONTAINS(seen, claim->sights[i]);
    }
}

/* Claims are in the order of the text. Returns the first one that is not about this passage. */
static const Claim *check_passage(const Claim *claim, int lesson, const char *text,
                                  const char *keys_before)
{
    for (; claim < claims + COUNT_OF(claims) && claim->lesson == lesson; claim++) {
        const char *quoted = strstr(text, claim->quotation);
        if (!quoted)
            break;
        check_claim(claim, test_format("%s%s", keys_before,
                                       keys_in(text, quoted + strlen(claim->quotation))));
    }
    return claim;
}

TEST(each_lessons_keys_lead_to_what_it_claims)
{
    const Claim *claim = claims;
    Paths paths = files_matching("samples/lessons/*.md");
    for (int number = 1; number <= (int)paths.count; number++) {
        Lesson *lesson = load(paths.items[number - 1]);
        const char *keys = "";
        FOR_EACH (passage, lesson->passages) {
            const Claim *first = claim;
            claim = check_passage(claim, number, passage->text, keys);
            if (claim == first && strchr(passage->text, '`'))
                FAIL("lesson %d has no claim about '%s'", number, passage->text);
            keys = test_format("%s%s", keys, keys_in(passage->text, strchr(passage->text, '\0')));
        }
        lesson_free(lesson);
    }
    if (claim != claims + COUNT_OF(claims))
        FAIL("lesson %d no longer says '%s'", claim->lesson, claim->quotation);
}

static const char *without(const char *text, const char *letters)
{
    char *out = arena_text(test_arena(), text);
    size_t length = 0;
    for (; *text; text++)
        if (!strchr(letters, *text))
            out[length++] = *text;
    out[length] = '\0';
    return out;
}

/* A line for each page that `L` turns to. */
static const char *pages_of(int lesson)
{
    const char *pages = "";
    const char *keys = "";
    for (int page = 0; page < MOST_PAGES; page++, keys = test_format("%sL", keys)) {
        const char *screen = screen_after(lesson, keys);
        pages = test_format("%s%s\n", pages, squeeze(screen, 2, 2 + LESSON_ROWS));
        if (strstr(screen, "L hides it"))
            return pages;
    }
    FAIL("lesson %d does not end", lesson);
}

TEST(each_passage_of_a_lesson_is_whole_on_one_page)
{
    Paths paths = files_matching("samples/lessons/*.md");
    for (int number = 1; number <= (int)paths.count; number++) {
        Lesson *lesson = load(paths.items[number - 1]);
        const char *pages = without(pages_of(number), "%");
        FOR_EACH (passage, lesson->passages)
            CHECK_CONTAINS(pages, without(passage->text, "`%"));
        lesson_free(lesson);
    }
}

TEST(a_lessons_pages_turn_back_as_they_turned_on)
{
    CHECK_STRING(screen_after(2, "LLLH"), screen_after(2, "LL"));
    CHECK_STRING(screen_after(2, "LHH"), screen_after(2, ""));
}
