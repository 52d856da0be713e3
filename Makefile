VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wcast-qual
LANGUAGE := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DCL_TARGET_OPENCL_VERSION=300 \
	-DCL_USE_DEPRECATED_OPENCL_1_2_APIS -DBWSWEEP_VERSION='"$(VERSION)"' -Isrc -Ikernels
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LIBRARIES := -lOpenCL -ljansson -lm -ldl -pthread

SOURCES := $(sort $(wildcard src/*/*.c))
EMBEDDED := $(sort $(wildcard kernels/* plots/* src/analysis/*.csv))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o

.PHONY: all run deps clean
.DELETE_ON_ERROR:

all: $(BUILD)/bwsweep

$(BUILD)/bwsweep: $(BUILD)/src/main.o $(BUILD)/libbwsweep.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libbwsweep.a: $(OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^

# With `make -j deps run`, nothing compiles until the packages are there.
$(BUILD)/%.o: %.c Makefile | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/embedded_files.c: src/base/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@sh $^ >$@

$(BUILD)/embedded_files.o: $(BUILD)/embedded_files.c | $(filter deps,$(MAKECMDGOALS))
	@$(COMPILE) -c -o $@ $<

run: all
	$(BUILD)/bwsweep $(ARGS)

deps:
	@sh packaging/deps.sh $(MAKECMDGOALS)

clean:
	rm -rf $(BUILD)

include tests/tests.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
