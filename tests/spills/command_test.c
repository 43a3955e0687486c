/* The `spills` command and `pressure --passes`. Each kernel in data/ has one known cause. */
#include "tests/harness/test.h"

#include <jansson.h>

#define DATA "tests/spills/data/"

static const char sinking[] = DATA "machine_sink.ll";

/* As one line, so that a check does not depend on where the text is wrapped. */
static const char *unwrapped(Run run)
{
    Text text = {0};
    for (const char *at = output_of(run); *at; at++)
        if (!strchr(" \n", *at) || (text.count && vec_last(text) != ' '))
            text_add_bytes(&text, *at == '\n' ? " " : at, 1);
    const char *kept = test_format("%s", text_string(&text));
    text_free(&text);
    return kept;
}

static const char *report_on(const char *kernel)
{
    require_tool("clang-22");
    test_context("%s", kernel);
    return unwrapped(REGSCOPE("spills", "--mcpu=gfx906", test_format(DATA "%s", kernel)));
}

TEST(spills_blames_a_call_and_measures_launch_bounds)
{
    const char *report = report_on("callback.hip");
    CHECK_CONTAINS(report, "@integrate: 27 VGPRs spill, with 112 bytes of scratch");
    CHECK_CONTAINS(report, "Budget: 64 VGPRs, as callback.hip:6 allows work-groups of 1024");
    CHECK_CONTAINS(report, "Why: 43 VGPRs are live across the call of an unknown function at "
                           "callback.hip:10, which preserves only 16. 40 of those are the array "
                           "state of callback.hip:7.");
    CHECK_CONTAINS(report, "__launch_bounds__(256). Measured: VGPR spills 27 to 0");
    /* The values are made in `blend`, which is inlined from there. */
    CHECK_LACKS(report, "common.h");
}

TEST(spills_tells_the_kinds_of_live_values_apart)
{
    CHECK_CONTAINS(report_on("bystander.hip"),
                   "live through the loop of bystander.hip:10, which never uses them. 48 of those "
                   "are the array row of bystander.hip:7.");
    const char *report = report_on("batch.hip");
    CHECK_CONTAINS(report, "48 hold values that are loaded but not yet used");
    CHECK_CONTAINS(report,
                   "Remove amdgpu_num_vgpr from batch.hip:6. Measured: VGPR spills 11 to 0");
    report = report_on("coefficients.hip");
    CHECK_CONTAINS(report, "64 SGPRs spill, to VGPR lanes");
    CHECK_CONTAINS(report, "120 hold values that are made before the loop of coefficients.hip:9");
    CHECK_LACKS(report, "hoisted");
}

TEST(spills_finds_hoisted_values_by_their_uses)
{
    const char *report = report_on("swizzle.hip");
    CHECK_CONTAINS(report, "do not change in the loop of swizzle.hip:10, so they were hoisted");
    CHECK_CONTAINS(report, "belong to swizzle.hip:14.");
}

TEST(spills_does_not_take_a_private_array_for_spills)
{
    const char *report = report_on("lookup.hip");
    CHECK_CONTAINS(report, "Nothing spills.");
    CHECK_CONTAINS(report, "800 bytes of scratch are not spills but private arrays");
    CHECK_CONTAINS(report, "see lookup.hip:8.");
}

static json_t *first_function(Run run)
{
    json_t *document = json_loads(output_of(run), 0, NULL);
    json_t *function = json_incref(json_array_get(json_object_get(document, "functions"), 0));
    json_decref(document);
    CHECK(function);
    return function;
}

TEST(spills_agrees_with_the_compilers_remarks)
{
    require_tool("clang-22");
    const char *command = "clang-22 -x hip --cuda-device-only -nogpulib -nogpuinc "
                          "--offload-arch=gfx906 -O3 -g -S " DATA "weights.hip";
    json_t *own = first_function(SHELL("regscope spills --format=json -- %s", command));
    json_t *remarked = first_function(SHELL("%s -o /dev/null -Rpass-analysis=kernel-resource-usage "
                                            "2>&1 | regscope spills --format=json -",
                                            command));
    CHECK(json_equal(json_object_get(own, "resources"), json_object_get(remarked, "resources")));
    const char *variable = NULL;
    const char *cause = NULL;
    int stores = 0;
    int spills = 0;
    int spills_after = -1;
    CHECK_INT(json_unpack(own, "{s{si} s[{si s[s]}] s[{ss}] s[{s{si}}]}", "resources",
                          "vgpr_spills", &spills, "spilled", "stores", &stores, "variables",
                          &variable, "causes", "kind", &cause, "suggestions", "resources",
                          "vgpr_spills", &spills_after),
              0);
    CHECK_INT(spills, 20);
    CHECK_INT(stores, spills);
    CHECK_STRING(variable, "weight");
    CHECK_STRING(cause, "invariant");
    CHECK_INT(spills_after, 0);
    json_decref(own);
    json_decref(remarked);
}

TEST(spills_and_pressure_name_the_pass_that_raised_the_peak)
{
    require_tool("llc-22");
    const char *report = unwrapped(REGSCOPE("spills", sinking));
    CHECK_CONTAINS(report, "Why: The pass machine-sink");
    CHECK_CONTAINS(report, "-disable-machine-sink, which affects the whole file. Measured: VGPR "
                           "spills 28 to 0");
    const char *passes = unwrapped(REGSCOPE("pressure", "--passes", sinking));
    CHECK_CONTAINS(passes, "machine-sink raises the VGPR peak most, from 27 to 84.");
    CHECK_CONTAINS(passes, "machine-sink 6 27 -> 84");
}

TEST(spills_blames_the_agprs_share_only_if_giving_it_up_helps)
{
    require_tool("llc-22");
    static const char halves[] = DATA "halves.ll";
    const char *report = unwrapped(REGSCOPE("spills", "--mcpu=gfx90a", halves));
    CHECK_CONTAINS(report, "Why: The budget of 64 is halved for AGPRs");
    CHECK_CONTAINS(report, "Measured: VGPR spills 12 to 0");
    const char *too_many =
        test_replace(read_file(sinking), "\"gfx900\"", "\"gfx90a\" \"amdgpu-waves-per-eu\"=\"8\"");
    report = unwrapped(REGSCOPE_WITH_INPUT(too_many, "spills", "--mcpu=gfx90a", "-"));
    CHECK_CONTAINS(report, "That does not help.");
    CHECK_LACKS(report, "halved");
}

TEST(spills_suspects_fragmentation_when_the_values_would_fit)
{
    CHECK_CONTAINS(
        unwrapped(REGSCOPE("spills", "--vgprs=5", "samples/lessons/5-tuples.mir")),
        "At most 5 VGPRs are live, at bb.0, and 5 can be used. But 4 of them are in tuples");
}

TEST(spills_names_the_lds_that_limits_occupancy)
{
    require_tool("clang-22");
    temp_file("common.h", read_file(DATA "common.h"));
    const char *source =
        test_replace(read_file(DATA "swizzle.hip"), "tile[16 * 64]", "tile[128 * 64]");
    source = test_replace(source, "d < 40", "d < 4");
    const char *report =
        unwrapped(REGSCOPE("spills", "--mcpu=gfx906", temp_file("a tile.hip", source)));
    CHECK_CONTAINS(
        report,
        "32768 bytes of LDS (see a tile.hip:6), so only 2 fit at once. Fewer registers would not");
}

TEST(pressure_passes_refuses_mir)
{
    Run run = REGSCOPE("pressure", "--passes", "samples/evict.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "--passes needs source, IR");
}

TEST(spills_of_mir_are_the_replays_and_say_so)
{
    const char *report = unwrapped(REGSCOPE("spills", "samples/nbody.mir"));
    CHECK_CONTAINS(report, "regscope's replay of LLVM 22");
    CHECK_CONTAINS(report, "In regscope's replay: VGPR spills");
    CHECK_LACKS(report, "Measured");
}

static const char remarks[] = "k.hip:9:1: remark: Function Name: a_`b [-Rpass-analysis=x]\r\n"
                              "k.hip:9:1: remark:     SGPRs: 24\r\n"
                              "k.hip:9:1: remark:     VGPRs: 128\r\n"
                              "k.hip:9:1: remark:     AGPRs: 0\r\n"
                              "k.hip:9:1: remark:     ScratchSize [bytes/lane]: 316\r\n"
                              "k.hip:9:1: remark:     Occupancy [waves/SIMD]: 4\r\n"
                              "k.hip:9:1: remark:     SGPRs Spill: 0\r\n"
                              "k.hip:9:1: remark:     VGPRs Spill: 158\r\n"
                              "k.hip:9:1: remark:     LDS Size [bytes/block]: 0";

TEST(spills_explains_pasted_remarks)
{
    const char *report = unwrapped(REGSCOPE_WITH_INPUT(remarks, "spills", "-"));
    CHECK_CONTAINS(report, "158 VGPRs spill, with 316 bytes");
    CHECK_CONTAINS(report, "4 waves per SIMD, set by 128 VGPRs.");
    CHECK_CONTAINS(report, "probably 128 VGPRs, the default without launch bounds");
    CHECK_CONTAINS(report, "taken to be for gfx90a");

    const char *by_lds = test_replace(remarks, "block]: 0", "block]: 32768");
    by_lds = test_replace(test_replace(by_lds, "SIMD]: 4", "SIMD]: 2"), "Spill: 158", "Spill: 0");
    report = unwrapped(REGSCOPE_WITH_INPUT(by_lds, "spills", "--mcpu=gfx942", "-"));
    CHECK_CONTAINS(report, "set by 32768 bytes of LDS, if work-groups have at most 256 threads.");
    CHECK_CONTAINS(report, "Budget: not stated");

    report = unwrapped(
        REGSCOPE_WITH_INPUT(test_replace(remarks, "SIMD]: 4", "SIMD]: 0"), "spills", "-"));
    CHECK_CONTAINS(report, "Occupancy: that of the kernel that calls it.");

    Run run = REGSCOPE_WITH_INPUT(remarks, "check", "-");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "'regscope spills' explains them");
}

TEST(spills_in_markdown_keeps_text_as_text)
{
    const char *page = output_of(REGSCOPE_WITH_INPUT(remarks, "spills", "--format=markdown", "-"));
    CHECK_CONTAINS(page, "### `` a_`b ``: 158 VGPRs spill");
    CHECK_CONTAINS(page, "\\_\\_launch\\_bounds\\_\\_(256)");
}
