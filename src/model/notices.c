#include "model/notices.h"

#include <stdlib.h>
#include <string.h>

void notices_add(NoticeList *list, ProblemKind kind, Op op, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    if (notices_have_like(list, &(Notice){PROBLEM_UNKNOWN, op, text})) {
        free(text);
    } else {
        *LIST_ADD(list) = (Notice){kind, op, text};
    }
}

void notices_add_all(NoticeList *list, const NoticeList *more) {
    FOR_EACH (const Notice, notice, *more) {
        notices_add(list, notice->kind, notice->op, "%s", notice->text);
    }
}

bool notices_have(const NoticeList *list, ProblemKind kind) {
    bool any = false;
    FOR_EACH (const Notice, notice, *list) {
        any |= notice->kind == kind;
    }
    return any;
}

void notices_remove(NoticeList *list, ProblemKind kind) {
    size_t kept = 0;
    FOR_EACH (const Notice, notice, *list) {
        if (notice->kind == kind) {
            free(notice->text);
        } else {
            list->items[kept++] = *notice;
        }
    }
    list->count = kept;
}

bool notices_have_like(const NoticeList *list, const Notice *notice) {
    bool found = false;
    FOR_EACH (const Notice, known, *list) {
        found |= known->kind == PROBLEM_UNKNOWN || notice->kind == PROBLEM_UNKNOWN
                     ? strcmp(known->text, notice->text) == 0
                     : known->kind == notice->kind && known->op == notice->op;
    }
    return found;
}

void notices_free(NoticeList *list) {
    FOR_EACH (const Notice, notice, *list) {
        free(notice->text);
    }
    free(list->items);
    *list = (NoticeList){};
}
