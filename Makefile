VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wcast-qual
# Only src/os, the tests and the benchmarks see more of the C library than ISO C has.
BEYOND_ISO_C = $(if $(filter src/os/% tests/% bench/%,$<),-D_GNU_SOURCE)
LANGUAGE = -std=c23 $(BEYOND_ISO_C) -D_FILE_OFFSET_BITS=64 \
	-DCL_TARGET_OPENCL_VERSION=300 -DCL_USE_DEPRECATED_OPENCL_1_2_APIS \
	-DBWSWEEP_VERSION='"$(VERSION)"' -Isrc -Ikernels
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
# A vendor's loader often comes without the libOpenCL.so that -lOpenCL looks for.
LOADER = $(shell $(CC) $(LDFLAGS) -shared -o /dev/null -lOpenCL 2>/dev/null && echo -lOpenCL || \
	PATH="$$PATH:/sbin:/usr/sbin" ldconfig -p | awk '$$1 == "libOpenCL.so.1" { print $$NF; exit }')
LIBRARIES = $(or $(LOADER),-lOpenCL) -ljansson -lm -ldl -pthread

SOURCES := $(sort $(wildcard src/*/*.c src/os/linux/*.c))
EMBEDDED := $(sort $(wildcard kernels/* plots/* src/analysis/*.csv))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o

.PHONY: all run deps compiler clean
.DELETE_ON_ERROR:

all: $(BUILD)/bwsweep

$(BUILD)/bwsweep: $(BUILD)/src/main.o $(BUILD)/libbwsweep.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libbwsweep.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c Makefile | compiler
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/embedded_files.c: src/base/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@sh $^ >$@

$(BUILD)/embedded_files.o: $(BUILD)/embedded_files.c | compiler
	@$(COMPILE) --embed-dir=. -c -o $@ $<

run: all
	$(BUILD)/bwsweep $(ARGS)

deps:
	@sh packaging/deps.sh $(MAKECMDGOALS)

# With `make -j deps run`, nothing compiles until the packages are there.
compiler: $(filter deps,$(MAKECMDGOALS))
	@printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' | $(CC) -E - >/dev/null 2>&1 || \
		{ echo "bwsweep needs GCC 16 or clang 22. Install one and name it, as in: make CC=clang-22" >&2; exit 1; }

clean:
	rm -rf $(BUILD)

include bench/bench.mk tests/tests.mk packaging/packaging.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
