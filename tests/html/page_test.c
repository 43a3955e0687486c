/* --format=html, as a browser shows it. Starting one is slow, so a test checks several things. */
#include "tests/html/browser.h"

#define SPLIT "samples/loop-split.mir"

enum {
    MOST_BYTES = 2 * 1000 * 1000
};

static const char three_values[] =
    "---\nname: three\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: $sgpr4_sgpr5\n"
    "    %x:vgpr_32 = V_MOV_B32_e32 $sgpr4, implicit $exec\n"
    "    %7:vgpr_32 = V_MOV_B32_e32 $sgpr5, implicit $exec\n"
    "    %sum:vgpr_32 = V_ADD_U32_e32 %x, %7, implicit $exec\n"
    "    S_ENDPGM 0, implicit %sum\n...\n";

static const char *page_of(const char *arguments)
{
    return output_of(SHELL("regscope screenshot --format=html %s", arguments));
}

static unsigned shown_step(void)
{
    return (unsigned)strtoul(browser_text("#position") + strlen("step "), NULL, 10);
}

static unsigned final_step(void)
{
    return (unsigned)strtoul(strstr(browser_text("#position"), "of ") + strlen("of "), NULL, 10);
}

static void check_code(const char *arguments, unsigned step)
{
    test_context("%s, step %u", arguments, step);
    CHECK_INT(shown_step(), step);
    CHECK_STRING(browser_evaluate("Array.from(document.querySelectorAll('#code .line'),"
                                  "           line => line.textContent + '\\n').join('')"),
                 output_of(SHELL("regscope code --step=%u %s | grep -v '^;'", step, arguments)));
}

static void check_every_step(const char *arguments)
{
    browser_open(page_of(arguments), "#step=0");
    unsigned last = final_step();
    CHECK(last > 10);
    for (unsigned step = 0; step <= last; step++) {
        check_code(arguments, step);
        browser_press("ArrowRight");
    }
    for (unsigned step = last; step >= 3; step -= 3) {
        check_code(arguments, step);
        for (int i = 0; i < 3; i++)
            browser_press("[");
    }
}

static void check_jumps(const char *arguments)
{
    static const double places[] = {0.9, 0.3, 0.6, 0.1};
    const char *page = page_of(arguments);
    CHECK(strlen(page) < MOST_BYTES);
    browser_open(page, "");
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        browser_click("#slider", places[i]);
        CHECK(abs((int)shown_step() - (int)(places[i] * final_step())) < (int)final_step() / 20);
        check_code(arguments, shown_step());
    }
    browser_press("End");
    check_code(arguments, final_step());
}

TEST_WITHIN(the_page_has_the_same_code_as_the_command_at_each_step, 300)
{
    browser_start();
    check_every_step(SPLIT);
    check_every_step("samples/shared-sgpr-slots.mir");
    check_jumps("samples/nbody.mir --vgprs=8 --sgprs=24");
    browser_stop();
}

static void check_buttons_and_links(void)
{
    browser_open(page_of(SPLIT " --keys=':step 5<Enter>'"), "");
    CHECK_INT(shown_step(), 5);
    browser_click("#forward", 0.5);
    CHECK_INT(shown_step(), 6);
    CHECK_STRING(browser_evaluate("location.hash"), "#step=6");
    CHECK_STRING(browser_evaluate("document.querySelector('#position').hash"), "#step=6");
    browser_click("#back", 0.5);
    CHECK_INT(shown_step(), 5);
    browser_click("#to-last", 0.5);
    CHECK_INT(shown_step(), final_step());
    browser_click("#event-back", 0.5);
    CHECK_CONTAINS(browser_text("#step h2"), "spill");
    browser_click("#to-first", 0.5);
    browser_press("t");
    CHECK_CONTAINS(browser_text("#step h2"), "split");
    CHECK(browser_count("#code .fresh") > 0);
    browser_evaluate("new Promise(done => { addEventListener('hashchange', done);"
                     "                      location.hash = 'step=7'; })");
    check_code(SPLIT, 7);
}

static void check_range(void)
{
    browser_open(page_of(SPLIT " --steps=12-15"), "#step=14");
    check_code(SPLIT, 14);
    CHECK_CONTAINS(browser_text("#setup"), "steps 12 to 15");
    browser_press("Home");
    browser_press("ArrowLeft");
    check_code(SPLIT, 12);
    browser_press("End");
    check_code(SPLIT, 15);
}

/* Only the rows near those in sight have elements. */
static void check_huge_function(void)
{
    Text code = {0};
    for (unsigned i = 0; i < 4500; i++)
        text_format(&code, "    S_NOP %u\n", i);
    text_add(&code, "    %sum:");
    const char *file =
        temp_file("huge.mir", test_replace(three_values, "    %sum:", text_string(&code)));
    text_free(&code);
    browser_open(page_of(file), "#step=0");
    CHECK(browser_count(".row") < 1000);
    CHECK_LACKS(browser_text("#code"), "S_NOP 4499");
    browser_evaluate("new Promise(done => { const code = document.querySelector('#code');"
                     "  code.addEventListener('scroll', done); code.scrollTop = 1e6; })");
    CHECK_CONTAINS(browser_text("#code"), "S_NOP 4499");
    browser_click(".row:nth-last-child(2) [data-value='%sum']", 0.5);
    CHECK_CONTAINS(browser_text("#caption"), "%sum is");
}

static void check_beginners_view(void)
{
    const char *mir = "%x:vgpr_32 = V_MOV_B32_e32";
    const char *page = page_of(test_format("%s --keys=V", temp_file("three.mir", three_values)));
    browser_open(page, "");
    CHECK_CONTAINS(browser_text("#code"), "sum = x + a");
    browser_press("End");
    while (shown_step() && !strstr(browser_text("#caption"), "sum is in"))
        browser_press("[");
    CHECK_CONTAINS(browser_text("#code"), "sum:v");
    CHECK_LACKS(browser_text("#step"), "%");
    CHECK_LACKS(browser_text("#code"), mir);
    browser_click("#plain", 0.5);
    CHECK_CONTAINS(browser_text("#code"), mir);
    CHECK_CONTAINS(browser_text("#step"), "%sum");
}

/* Of the three values, only the two that are added are live together. */
static void check_interference(void)
{
    browser_open(page_of(test_format("%s --keys=I", temp_path("three.mir"))), "");
    CHECK_INT(browser_count(".node.unplaced"), 3);
    CHECK_INT(browser_count(".interference .edge"), 1);
    browser_click(".node[data-value='%sum'] circle", 0.5);
    CHECK_INT(browser_count(".edge.live"), 0);
    browser_click(".node[data-value='%x'] circle", 0.5);
    CHECK_INT(browser_count(".edge.live"), 1);
    while (shown_step() < final_step() && browser_count(".node:not(.unplaced)") < 3)
        browser_press("]");
    CHECK_INT(browser_count(".node.colour-1"), 2);
    CHECK_INT(browser_count(".node.colour-2"), 1);
}

static void check_flow(void)
{
    browser_open(page_of("samples/divergent-spill.mir"), "#step=0");
    browser_press("F");
    CHECK_INT(browser_count(".flow .block"), browser_count("#code .heading"));
    CHECK(browser_count(".flow .region") > 0);
    CHECK_CONTAINS(browser_text("#picture"), "restores exec");
    CHECK_INT(browser_count(".edge.live"), 0);
    browser_press("t");
    CHECK_INT(browser_count(".edge.live"), 3);
    browser_press("s");
    CHECK_INT(browser_count(".edge.live"), 0);
    CHECK_INT(browser_count(".box.live"), 1);
    CHECK_CONTAINS(browser_text("#picture"), "reload");
}

static void check_findings(void)
{
    browser_open(page_of("samples/exec-zero-spill.mir"), "");
    CHECK_CONTAINS(browser_text("#findings"), "error: bb.");
    CHECK_CONTAINS(browser_text("#origin"), "Not checked");
    CHECK(browser_count("#code .remark.error") > 0);
}

static void check_that_text_stays_text(void)
{
    const char *markup = "</script></title><!--<img src=x onerror=alert(1)>&amp;";
    temp_file("a <b>.mir",
              test_replace(read_file("samples/evict.mir"), "    S_ENDPGM",
                           test_format("    INLINEASM &\"%s\", 1\n    S_ENDPGM", markup)));
    const char *lesson = temp_file(
        "own.md", test_format("---\nversion: 1\nexample: a <b>.mir\n---\n# Größe `%s`\n\n"
                              "See step 3, or `:step 9`, but not `:vgprs 3`.\n\n```\n%s\n```\n",
                              markup, markup));
    browser_open(output_of(REGSCOPE("learn", lesson, "--format=html")), "");
    CHECK_CONTAINS(browser_evaluate("document.title"), markup);
    CHECK_CONTAINS(browser_text("#lesson h2"), "Größe");
    CHECK_CONTAINS(browser_text("#lesson pre"), markup);
    CHECK_CONTAINS(browser_text("#setup"), "a <b>.mir");
    CHECK_INT(browser_count("#lesson a[href='#step=3']"), 1);
    CHECK_CONTAINS(browser_text("#code"), markup);
    CHECK_INT(browser_count("img, b"), 0);
    CHECK_INT(browser_count("#lesson button"), 1);
    browser_click("#lesson button", 0.5);
    CHECK_INT(shown_step(), 9);
    browser_press("K");
    CHECK_CONTAINS(browser_text("#glossary-pane[open]"), "cascade");
}

TEST_WITHIN(the_page_has_buttons_links_ranges_pictures_findings_and_a_lesson, 300)
{
    browser_start();
    check_buttons_and_links();
    check_range();
    check_huge_function();
    check_beginners_view();
    check_interference();
    check_flow();
    check_findings();
    check_that_text_stays_text();
    browser_stop();
}

TEST(a_function_with_too_many_steps_takes_a_range)
{
    Text code = {0};
    for (unsigned i = 100; i < 4100; i++)
        text_format(&code, "    %%%u:vgpr_32 = V_MOV_B32_e32 0, implicit $exec\n", i);
    text_add(&code, "    %sum:");
    const char *file =
        temp_file("many.mir", test_replace(three_values, "    %sum:", text_string(&code)));
    text_free(&code);
    Run run = REGSCOPE("screenshot", "--format=html", "--steps=0-4000", file);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "holds at most 2496 steps, as with --steps=0-2495");
    run = REGSCOPE("screenshot", "--format=html", "--steps=4000-9999", file);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "\"first\":4000,");
}

TEST(a_folder_of_lessons_is_not_one_page)
{
    Run run = REGSCOPE("learn", "samples/lessons", "--format=html");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "a page holds one lesson");
}

TEST(a_range_of_steps_must_be_one_that_the_page_can_hold)
{
    static const char *const cases[][2] = {
        {"--steps=3-9", "--steps needs --format=html"},
        {"--format=html --steps=9-3", "a first and a last step"},
        {"--format=html --steps=7", "a first and a last step"},
        {"--format=html --steps=900-999", "the last step of"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Run run = SHELL("regscope screenshot " SPLIT " %s", cases[i][0]);
        CHECK_STATUS(run, 2);
        CHECK_STRING(run.out, "");
        CHECK_CONTAINS(run.err, cases[i][1]);
    }
}
