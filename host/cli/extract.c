/* turnwise extract */
#include "cli/subcommands.h"
#include "words/template.h"

static int print_template(Options *options, Session *session) {
    Template template = {.arena = &options->arena};
    Report report = {0};
    template_add_content(&template, session->game);
    if (!template_add_code(&template, session->game, &report))
        return report_print(&report, EXIT_UNUSABLE);
    EACH (remark, template.remarks)
        print_line(stderr, "%s", *remark);
    Text answer = {0};
    template_write(&answer, &template, &options->forms, options->pseudo);
    return print_answer(session, &answer, &(Words){0});
}

int cli_extract(Options *options, Report *report) {
    return with_match(options, print_template, report);
}
