#include "tests/harness/test.h"

#include "base/memory.h"
#include "lit/lit.h"

static LitRuns read_runs(const char *text)
{
    return lit_read(test_arena(), &(Source){"t.ll", text, strlen(text)});
}

static void show_words(Text *out, const char *label, const Words *words)
{
    text_format(out, " %s[", label);
    FOR_EACH (word, *words)
        text_format(out, "%s%s", word == words->items ? "" : " ", *word);
    text_add(out, "]");
}

static void show_run(Text *out, const LitRun *run)
{
    const char *labels[] = {"triple", "cpu", "features", "level"};
    const char *fields[] = {run->triple, run->cpu, run->features, run->level};
    if (strcmp(run->text.name, "t.ll") != 0)
        text_format(out, " %s", run->text.name);
    FOR_EACH (stage, run->opt_stages)
        show_words(out, "opt", stage);
    show_words(out, run->expects_failure ? "not-llc" : "llc", &run->llc_flags);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i])
            text_format(out, " %s=%s", labels[i], fields[i]);
    if (run->stress)
        text_format(out, " stress=%u", run->stress);
    if (run->dropped.count)
        show_words(out, "dropped", &run->dropped);
}

/* A line for each entry. */
static const char *shown(const char *text)
{
    Text out = {0};
    LitRuns runs = read_runs(text);
    FOR_EACH (run, runs) {
        text_format(&out, "%s%u:", out.count ? "\n" : "", run->line);
        if (run->left_out)
            text_format(&out, " %s", run->left_out);
        else
            show_run(&out, run);
    }
    const char *copy = test_format("%s", text_string(&out));
    text_free(&out);
    return copy;
}

/* The entries of one RUN line, without the number of the first. */
static const char *one(const char *command)
{
    const char *all = shown(test_format("; RUN: %s\n", command));
    return *all ? all + strlen("1: ") : all;
}

static const char *repeated(const char *text, unsigned count)
{
    char *all = arena_alloc(test_arena(), strlen(text) * count + 1);
    for (char *at = all; count--;)
        at = stpcpy(at, text);
    return all;
}

TEST(lit_finds_run_lines)
{
    CHECK_STRING(shown("define void @f() {\n@s = constant [4 x i8] c\"RUN: llc\"\n"), "");
    CHECK_STRING(shown("; RUN: llc -a %s\n# RUN: llc -b %s\r\n  //RUN:llc -c %s\n; XUN: llc %s\n"
                       "; END. is not alone\n; RUN: llc -d %s\n; END.\n; RUN: llc -e %s"),
                 "1: llc[-a]\n2: llc[-b]\n3: llc[-c]\n6: llc[-d]");
    CHECK_STRING(shown("; RUN: llc -a \\\n; note\n; RUN: -b \\ \n; RUN: < %s\n; RUN: llc %s \\"),
                 "1: llc[-a -b]\n5: no RUN line continues it");
    CHECK_STRING(shown("RUN: split-file %s %t\nRUN: llc %t/a.ll\n;--- a.ll\n"),
                 "2: t.ll(a.ll) llc[]");
}

TEST(lit_reads_files_from_windows)
{
    const char *text = "\xEF\xBB\xBF; RUN: split-file %s %t\r\n"
                       "; DEFINE: %{cpu} = gfx90a\r\n"
                       "; RUN: llc -mcpu=%{cpu} \\\r\n; RUN: %t/a.ll\r\n"
                       "; END.\r\n; RUN: llc %s\r\n;--- a.ll\r\nfirst\r\n;--- b.ll\r\n";
    CHECK_STRING(shown(text), "3: t.ll(a.ll) llc[] cpu=gfx90a");
    CHECK_STRING(read_runs(text).items[0].text.text, "\n\n\n\n\n\n\nfirst\r\n");
    CHECK_STRING(read_runs("\xEF\xBB\xBF; RUN: llc %s").items[0].text.text, "; RUN: llc %s");
}

TEST(lit_normalises_flags)
{
    CHECK_STRING(one("llc --mtriple amdgcn-amd-amdhsa --mcpu=gfx90a -mattr -xnack -mattr=+a,+b -O3 "
                     "-stress-regalloc 4 -global-isel %s --start-before greedy,1 -x mir -o -"),
                 "llc[-global-isel -start-before=greedy,1 -x=mir] triple=amdgcn-amd-amdhsa "
                 "cpu=gfx90a features=-xnack,+a,+b level=3 stress=4");
    CHECK_STRING(one("llc -O=0 -mattr= -verify-machineinstrs - <%s"),
                 "llc[-verify-machineinstrs] level=0");
    CHECK_STRING(one("llc -Os %s"), "llc has no level -Os");
    CHECK_STRING(one("llc -stress-regalloc=x %s"), "-stress-regalloc needs a number");
}

TEST(lit_drops_flags_that_choose_output)
{
    CHECK_STRING(one("llc -run-pass none -passes='a<b>' -filetype=obj -stop-after=greedy,1 "
                     "-debug-only=isel -pass-remarks='.*' -debug-entry-values -o %t.o %s"),
                 "llc[-debug-entry-values] dropped[-run-pass=none -passes=a<b> -filetype=obj "
                 "-stop-after=greedy,1 -debug-only=isel -pass-remarks=.*]");
}

TEST(lit_reads_the_shell)
{
    CHECK_STRING(one("not --crash llc 2>&1 <%s 2> %t.err|FileCheck %s"), "not-llc[]");
    CHECK_STRING(one("rm -f %t; llc -a %s &> %t && not llc -b %s || true"),
                 "llc[-a]\n1: not-llc[-b]");
    CHECK_STRING(one("/opt/bin/llc-19 '-a=b|c' %s"), "llc[-a=b|c]");
    CHECK_STRING(one("llc %s 'a"), "it has an unclosed quote");
    CHECK_STRING(one("env A=1 llc %s"), "it sets environment variables");
}

TEST(lit_names_other_targets)
{
    CHECK_STRING(one("llc -mtriple=r600-- %s"), "it is for the target r600");
    CHECK_STRING(one("llc -march=r600 -mtriple=amdgcn-- %s"), "it is for the target r600");
    CHECK_STRING(one("opt -mtriple=spirv64 %s | llc"), "it is for the target spirv64");
    CHECK_STRING(one("llc -mtriple=amdgpu9.0a-amd-amdhsa %s"),
                 "llc[] triple=amdgpu9.0a-amd-amdhsa");
    CHECK_STRING(one("llc -march=amdgcn %s"), "llc[] triple=amdgcn");
    CHECK_STRING(one("llc %s\ntarget triple = \"x86_64-linux\""), "it is for the target x86_64");
    CHECK_STRING(one("llc -march=amdgcn %s\n  target triple = \"amdgcn-amd-amdpal\""),
                 "llc[] triple=amdgcn-amd-amdpal");
}

TEST(lit_follows_pipes)
{
    CHECK_STRING(one("opt -S -O0 -mtriple=amdgcn-- %s | opt -p 'function(sroa)' -stats -o - | llc"),
                 "opt[-O0 -mtriple=amdgcn--] opt[-passes=function(sroa)] llc[] dropped[-stats]");
    CHECK_STRING(one("cat %s | llvm-as | llvm-dis -o - | llc"), "llc[]");
    CHECK_STRING(one("llc -stop-after=a %s -o - | llc -x=mir"),
                 "llc[] dropped[-stop-after=a]\n1: it reads the output of another llc");
    CHECK_STRING(one("llvm-link %s | llc"), "its input comes from llvm-link");
    CHECK_STRING(one("cat %s %s | llc"), "it gives cat several inputs");
    CHECK_STRING(one("opt %s -o %t | llc"), "nothing reaches llc through its pipe");
    CHECK_STRING(one("llc %S/Inputs/a.ll"), "it reads another file, %S/Inputs/a.ll");
    CHECK_STRING(one("opt -S | llc"), "it names no input");
}

TEST(lit_takes_a_line_without_input_for_the_file)
{
    CHECK_STRING(one("llc -mtriple=amdgcn -mcpu=gfx90a"), "llc[] triple=amdgcn cpu=gfx90a");
    CHECK_STRING(one("llc -version"), "-version leaves nothing to compile");
    CHECK_STRING(one("llc -mcpu=help"), "-mcpu=help leaves nothing to compile");
}

TEST(lit_follows_temporary_files)
{
    CHECK_STRING(shown("; RUN: opt -passes=a %s -o %t.bc\n"
                       "; RUN: opt -passes=b < %t.bc > %t2 && cp %t2 %t3\n"
                       "; RUN: llc %t3 -o %t.o\n"
                       "; RUN: llvm-readobj %t.o | FileCheck %s\n"
                       "; RUN: llc < %t.bc\n"
                       "; RUN: opt -passes=c %s -o %t.bc\n"
                       "; RUN: llvm-dis < %t.bc | FileCheck %s\n"
                       "; RUN: echo x >> %t.bc; llc %t.bc\n"
                       "; RUN: sed -i s/a/b/ %t3; llc %t3\n"),
                 "3: opt[-passes=a] opt[-passes=b] llc[]\n5: opt[-passes=a] llc[]\n"
                 "6: it runs no llc\n8: its input is put together with >>\n"
                 "9: its sed does more than replace plain text");
}

TEST(lit_splits_files)
{
    const char *text = "; RUN: rm -rf %t && split-file %s %t\n"
                       "; RUN: llc %t/a.ll; llc < %t/c.ll\n"
                       "; RUN: cd %t && llc -global-isel b.mir\n"
                       ";--- a.ll\nfirst\n\n#--- b.mir\nsecond";
    CHECK_STRING(shown(text), "2: t.ll(a.ll) llc[]\n2: the file has no part c.ll\n"
                              "3: t.ll(b.mir) llc[-global-isel]");
    CHECK_STRING(read_runs(text).items[0].text.text, "\n\n\n\nfirst\n\n");
    CHECK_STRING(read_runs(text).items[2].text.text, "\n\n\n\n\n\n\nsecond");
}

static const char *edited(const char *arguments, const char *body)
{
    LitRun run = read_runs(test_format("; RUN: sed %s %%s | llc\n%s", arguments, body)).items[0];
    return run.left_out ? run.left_out : strchr(run.text.text, '\n') + 1;
}

TEST(lit_applies_plain_sed)
{
    CHECK_STRING(edited("'s/V/500/g'", "V V\nV"), "500 500\n500");
    CHECK_STRING(edited("s/V//", "V V\nV V\n"), " V\n V\n");
    CHECK_STRING(edited("-e 's,A,B,;s/B/C/g' -e 's/a\\.b/%%\\&/'", "A B a.b"), "C C %&");
    const char *fancy[] = {"s/a.b/c/",    "s/^a/b/",   "'s/a/&&/'", "s/a/b/e",
                           "'s/a/b/w x'", "s/a/%t/",   "s//b/",     "/a/d",
                           "s/a/b",       "-E s/a/b/", "'s/a/\\n/'"};
    for (size_t i = 0; i < COUNT_OF(fancy); i++) {
        test_context("%s", fancy[i]);
        CHECK_STRING(edited(fancy[i], "a"), "its sed does more than replace plain text");
    }
    CHECK_STRING(one("opt -S %s | sed s/a/b/ | llc"), "it runs sed after opt");
}

TEST(lit_expands_definitions)
{
    CHECK_STRING(shown("; DEFINE: %{cpu} = gfx900\n"
                       "; DEFINE: %{run} = llc \\\n; DEFINE: -mcpu=%{cpu} %s\n"
                       "; RUN: %{run}\n; REDEFINE: %{cpu} = gfx90a\n; RUN: %{run}\n"),
                 "4: llc[] cpu=gfx900\n6: llc[] cpu=gfx90a");
    CHECK_STRING(shown("; DEFINE: %{a} = %{a}\n; RUN: llc %{a} %s"),
                 "2: the substitution %{a} is not known");
    CHECK_STRING(one("%llc_dwarf %s"), "the substitution %llc_dwarf is not known");
    CHECK_STRING(one("%if asserts %{ llc %s %}"), "its %if depends on lit's configuration");
}

TEST(lit_does_not_repeat_a_compile)
{
    CHECK_STRING(shown("; RUN: llc -mcpu=a %s\n; RUN: llc --mcpu a -filetype=obj < %s\n"
                       "; RUN: sed s/V/4/ %s | llc -mcpu=a\n; RUN: sed s/V/4/ %s | llc -mcpu=a\n"
                       "; RUN: sed s/V/5/ %s | llc -mcpu=a\n; RUN: opt %s | llc -mcpu=a\n"),
                 "1: llc[] cpu=a\n3: llc[] cpu=a\n5: llc[] cpu=a\n6: opt[] llc[] cpu=a");
}

TEST(lit_refuses_flags_that_reach_outside)
{
    static const char *const cases[][2] = {
        {"-load x", "-load would load code"},
        {"--load-pass-plugin=x", "-load-pass-plugin would load code"},
        {"-exec-on-ir-change=true", "-exec-on-ir-change would run a program"},
        {"-print-changed-diff-path=x", "-print-changed-diff-path would run a program"},
        {"-view-edge-bundles", "-view-edge-bundles would run a program"},
        {"-info-output-file %t", "-info-output-file would write a file"},
        {"-pass-remarks-output=1", "-pass-remarks-output would write a file"},
        {"-save-stats", "-save-stats would write a file"},
        {"-ir-dump-directory=x", "-ir-dump-directory would write a file"},
        {"-a-interactive-channel-base=x", "-a-interactive-channel-base could read or write a file"},
        {"-mcpu @x", "@x would read flags from a file"},
        {"-So=x", "-So is not known to be safe"},
        {"-fp=dot-cfg", "-fp is not known to be safe"},
        {"-fIx", "-fIx is not known to be safe"},
        {"-chr-module-list=1", "-chr-module-list would read a file"},
        {"-basic-block-sections 1", "-basic-block-sections could name a file"},
        {"---load=x", "--load is not known to be safe"},
        {"-new=../x", "-new could name a file"},
        {"-new x.so", "-new could name a file"},
        {"-new-load=x", "-new-load could name a file"},
        {"-new=%t", "-new has a substitution in its value"},
        {"-new=\033[2J", "-new=?[2J is not plain ASCII"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i][0]);
        CHECK_STRING(one(test_format("llc %s < %%s", cases[i][0])), cases[i][1]);
        CHECK_STRING(one(test_format("opt %s < %%s | llc", cases[i][0])), cases[i][1]);
    }
    CHECK_STRING(one("opt -p 'sroa,function(dot-cfg)' %s | llc"),
                 "the pass dot-cfg would write a file");
    CHECK_STRING(one("opt -passes-ep-peephole=view-cfg %s | llc"),
                 "the pass view-cfg would run a program");
    CHECK_STRING(one("opt '-passes=memprof-use<profile-filename=1>' %s | llc"),
                 "the pass memprof-use<profile-filename=1> could read or write a file");
    CHECK_STRING(one("opt -insert-gcov-profiling %s | llc"),
                 "-insert-gcov-profiling would write a file");
}

TEST(lit_keeps_ordinary_flags_with_alarming_names)
{
    CHECK_STRING(one("opt -passes=load-store-vectorizer %s | llc -amdgpu-load-store-vectorizer=0 "
                     "-amdgpu-scalarize-global-loads=false -amdgpu-opt-exec-mask-pre-ra=0"),
                 "opt[-passes=load-store-vectorizer] llc[-amdgpu-load-store-vectorizer=0 "
                 "-amdgpu-scalarize-global-loads=false -amdgpu-opt-exec-mask-pre-ra=0]");
    const char *flags = "-pre-RA-sched=source -post-RA-scheduler=0 -relocation-model=pic "
                        "-code-model=small -basic-block-sections=all -debugify-and-strip-all-safe";
    CHECK_STRING(one(test_format("llc %s %%s", flags)), test_format("llc[%s]", flags));
}

TEST(lit_limits_its_work)
{
    CHECK_STRING(shown(repeated("; RUN: llc %s\n", 100000)),
                 "1: llc[]\n501: only the first 500 RUN lines are read");
    CHECK_STRING(one(repeated("a", 8193)), "it is longer than 8192 bytes");
    CHECK_STRING(one(repeated("true;", 17)), "it has more than 16 commands");
    CHECK_STRING(one(test_format("cat %%s %s | llc", repeated("| opt", 9))),
                 "it runs opt over 8 times");
    CHECK_STRING(edited(repeated("-e s/a/aaaaaaaa/g ", 20), "a"),
                 "the file's RUN lines make too much text");
    const char *doubling = "; DEFINE: %{0} =\n";
    for (int i = 0; i < 60; i++)
        doubling = test_format("%s; DEFINE: %%{%d} = %%{%d}%%{%d}\n", doubling, i + 1, i, i);
    CHECK_STRING(shown(test_format("%s; RUN: %%{60}", doubling)),
                 "62: it is longer than 8192 bytes");
}

TEST(lit_can_run_all_of_llvms_own_tests)
{
    Paths paths = files_matching(shared_path("public/mir/*.mir"));
    FOR_EACH (path, paths) {
        test_context("%s", *path);
        LitRuns runs = read_runs(read_file(*path));
        FOR_EACH (run, runs)
            CHECK_STRING(run->left_out ? run->left_out : "", "");
    }
}
