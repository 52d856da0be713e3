#include "report/legend.h"

#include "os/text.h"

#include <string.h>

typedef enum {
    FACT_DEVICE,
    FACT_PLATFORM,
    FACT_DRIVER,
    FACT_HOST,
    FACT_INDEX,
    FACT_FILE,
    FACT_DATE,
    FACT_COUNT
} Fact;

constexpr int LONGEST_NAME = 44;
constexpr int LONGEST_TITLE_FACT = 56;

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : *path ? path : "this run";
}

static Label fact_of(const Overlay *overlay, Fact fact) {
    const DeviceInfo *device = &overlay->run->info;
    const Label index = label("device %u", device->index);
    const char *const facts[FACT_COUNT] = {
        device_title(device),
        strcmp(device->platform, "Portable Computing Language") == 0 ? "PoCL" : device->platform,
        device->driver,
        overlay->file->result.host.name,
        index.text,
        file_name(overlay->file->path),
        overlay->file->result.started};
    return label("%s", facts[fact]);
}

static bool differs(const OverlayList *runs, Fact fact) {
    bool any = false;
    FOR_EACH (const Overlay, overlay, *runs) {
        any |= strcmp(fact_of(overlay, fact).text, fact_of(runs->items, fact).text) != 0;
    }
    return any;
}

static bool names_are_distinct(const OverlayList *runs) {
    FOR_EACH (const Overlay, overlay, *runs) {
        for (const Overlay *other = runs->items; other < overlay; other++) {
            if (strcmp(other->name, overlay->name) == 0) {
                return false;
            }
        }
    }
    return true;
}

// A name that is too long loses the start that all runs share, before its end.
static Label telling_part(const OverlayList *runs, const Overlay *own, Fact fact, size_t room) {
    const Label whole = fact_of(own, fact);
    size_t shared = strlen(whole.text);
    FOR_EACH (const Overlay, overlay, *runs) {
        const Label other = fact_of(overlay, fact);
        while (strncmp(other.text, whole.text, shared) != 0) {
            shared--;
        }
    }
    const char *start = whole.text;
    for (const char *next = whole.text; next < whole.text + shared; next++) {
        const bool too_long = text_width(start) + (start > whole.text) > room;
        start = too_long && strchr(" -_./", *next) ? next + 1 : start;
    }
    return shortened(label("%s%s", start > whole.text ? "…" : "", start).text, room);
}

static void write_names(OverlayList *runs, uint32_t facts) {
    const size_t room = LONGEST_NAME / (size_t)MAX(__builtin_popcount(facts), 1);
    FOR_EACH (Overlay, overlay, *runs) {
        overlay->name[0] = '\0';
        for (Fact fact = 0; fact < FACT_COUNT; fact++) {
            if (facts & BIT(fact)) {
                TEXT_APPEND(overlay->name, " %s", telling_part(runs, overlay, fact, room).text);
            }
        }
    }
}

// Each driver has its own name for the same CPU.
static bool all_the_hosts_cpu(const OverlayList *runs) {
    bool all = !differs(runs, FACT_HOST);
    FOR_EACH (const Overlay, overlay, *runs) {
        all &= overlay->run->info.type == DEVICE_CPU;
    }
    return all;
}

void legend_name_runs(OverlayList *runs, Sheet *sheet) {
    const bool one_device =
        !differs(runs, FACT_DEVICE) || (all_the_hosts_cpu(runs) && differs(runs, FACT_DRIVER));
    uint32_t facts = one_device ? 0 : BIT(FACT_DEVICE);
    facts |= one_device && differs(runs, FACT_PLATFORM) ? BIT(FACT_PLATFORM) : 0;
    facts |= one_device && differs(runs, FACT_DRIVER) ? BIT(FACT_DRIVER) : 0;
    write_names(runs, facts);
    for (Fact fact = FACT_PLATFORM; fact < FACT_COUNT && !names_are_distinct(runs); fact++) {
        facts |= differs(runs, fact) ? BIT(fact) : 0;
        write_names(runs, facts);
    }
    const bool distinct = names_are_distinct(runs);
    for (size_t i = 0; i < runs->count && !distinct; i++) {
        TEXT_APPEND(runs->items[i].name, " #%zu", i + 1);
    }
    TEXT_SET(sheet->device, "%s",
             one_device ? shortened(fact_of(runs->items, FACT_DEVICE).text, LONGEST_TITLE_FACT).text
                        : "Several devices");
    TEXT_SET(sheet->title, "%s", sheet->device);
    if (!differs(runs, FACT_PLATFORM)) {
        TEXT_APPEND(sheet->title, ", %s %s",
                    shortened(fact_of(runs->items, FACT_PLATFORM).text, LONGEST_NAME / 2).text,
                    differs(runs, FACT_DRIVER)
                        ? ""
                        : shortened(fact_of(runs->items, FACT_DRIVER).text, LONGEST_NAME / 2).text);
    }
}
