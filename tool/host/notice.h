// An error shown over the running game.
#pragma once

/// Shows a heading and the first lines of some text, which may hold a terminal's colour codes.
void notice_show(const char *heading, const char *text);
void notice_hide(void);
