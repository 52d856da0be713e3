UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/support/*.c))
CLI_TESTS ?= tests/cli
C_FILES := $(sort $(wildcard src/*.c src/*/*.c tests/*/*.c tests/*/*/*.c))
FORMATTED := $(C_FILES) $(wildcard src/*/*.h tests/*/*.h tests/*/*/*.h kernels/*)

.PHONY: test unit-test cli-test format format-check lint

test: unit-test cli-test

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/libbwsweep.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARIES)

unit-test: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

cli-test: all
	BUILD=$(abspath $(BUILD)) bats $(CLI_TESTS)

format:
	clang-format -i $(FORMATTED)

format-check:
	@clang-format --dry-run --Werror $(FORMATTED)

lint: format-check $(C_FILES:%.c=$(BUILD)/%.tidy)

# The object file stands in for the headers that the source includes.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) 2>/dev/null
	@touch $@

.SECONDARY: $(C_FILES:%.c=$(BUILD)/%.o)
