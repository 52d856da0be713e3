UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/support/*.c))
TEST_DRIVERS := $(BUILD)/drivers/libfakecl.so $(BUILD)/drivers/libnvidia-ml.so.1
CLI_TESTS ?= tests/cli
FUZZ_SECONDS ?= 20
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
C_FILES := $(sort $(wildcard src/*.c src/*/*.c src/os/*/*.c tests/*/*.c tests/*/*/*.c bench/*.c))
FORMATTED := $(C_FILES) $(wildcard src/*/*.h tests/*/*.h tests/*/*/*.h kernels/*)
SCRIPTS := .ci/run src/base/embed.sh tests/folder_rules.sh $(wildcard packaging/*.sh bench/*.sh tests/cli/*.bash)

.PHONY: test test-programs unit-test cli-test fuzz fuzzers format format-check lint

test: unit-test cli-test

test-programs: all $(UNIT_TESTS) $(TEST_DRIVERS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/libbwsweep.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARIES)

$(BUILD)/drivers/libfakecl.so: $(wildcard tests/driver/*.[ch]) | compiler
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -shared -fPIC -fvisibility=hidden -o $@ \
		$(filter %.c,$^) -ljansson -lm -ldl

$(BUILD)/drivers/libnvidia-ml.so.1: tests/driver/nvml/nvml.c | compiler
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $<

unit-test: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

cli-test: all $(TEST_DRIVERS)
	BUILD=$(abspath $(BUILD)) bats $(BATS_FLAGS) $(CLI_TESTS)

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang-22 fuzzers \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

fuzzers: $(FUZZERS:%=$(BUILD)/%.fuzzer)
	@set -e; for fuzzer in $^; do \
		echo "  FUZZ $$fuzzer"; mkdir -p $$fuzzer.corpus; \
		$$fuzzer -max_total_time=$(FUZZ_SECONDS) -verbosity=0 -close_fd_mask=2 \
			-artifact_prefix=$$fuzzer- $$fuzzer.corpus tests/fuzz/seeds; \
	done

$(BUILD)/%.fuzzer: $(BUILD)/tests/fuzz/%.o $(BUILD)/libbwsweep.a
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

format:
	@clang-format-22 -i $(FORMATTED)

format-check:
	@clang-format-22 --dry-run --Werror $(FORMATTED)

lint: format-check $(C_FILES:%.c=$(BUILD)/%.tidy)
	shellcheck $(SCRIPTS)
	tests/folder_rules.sh

# The object file stands in for the headers that the source includes.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@echo "  TIDY $<"
	@clang-tidy-22 --quiet $< -- $(LANGUAGE) 2>/dev/null
	@touch $@

.SECONDARY: $(C_FILES:%.c=$(BUILD)/%.o)
