#!/bin/sh
# What ssh runs to ask a question. It is passed to the controller, and the answer back, through two named pipes.
[ "${SSH_ASKPASS_PROMPT:-}" != none ] || exit 0 # only a notice, such as to touch a security key
printf '%s\0' "$1" > "$PROVISION_PIPES/question"
IFS= read -r answer < "$PROVISION_PIPES/answer" && printf '%s\n' "$answer"
