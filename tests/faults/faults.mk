# `make faults` plants faults in llc's output for the corpus of SEED, and prints how many are found.
# docs/checker.md describes it.

SEED ?= 1
FAULTS_COUNT ?= 60
FAULTS_CORPUS := $(BUILD)/oracle/seed-$(SEED)
PLANTED := $(BUILD)/faults/seed-$(SEED)-$(FAULTS_COUNT)

.PHONY: faults
faults: $(PROGRAM) $(PLANTED)/faults.tsv
	@REGSCOPE=$(PROGRAM) python3 -B tests/faults/score.py $(FAULTS_CORPUS) $(PLANTED)

$(PLANTED)/faults.tsv: $(addprefix tests/faults/,plant.py listing.py reaching.py) $(FAULTS_CORPUS)
	$(call step,GEN,$@) rm -rf $(PLANTED); \
	    python3 -B $< $(FAULTS_CORPUS) $(PLANTED) --seed $(SEED) --count $(FAULTS_COUNT)
