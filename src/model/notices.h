// A run's warnings and faults.
#pragma once

#include "model/point.h"

typedef struct {
    ProblemKind kind;
    Op op; // that it concerns, or OP_COUNT
    char *text;
} Notice;

typedef LIST(Notice) NoticeList;

// Adds a cleaned line, unless the list has it already.
[[gnu::format(printf, 4, 5)]]
void notices_add(NoticeList *list, ProblemKind kind, Op op, const char *format, ...);
void notices_add_all(NoticeList *list, const NoticeList *more);
bool notices_have(const NoticeList *list, ProblemKind kind);
void notices_remove(NoticeList *list, ProblemKind kind);
// One of the same kind, about the same operation. Without a kind, only the text can tell.
bool notices_have_like(const NoticeList *list, const Notice *notice);
void notices_free(NoticeList *list);
