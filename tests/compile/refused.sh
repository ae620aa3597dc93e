#!/usr/bin/env bash
# Usage: refused.sh REASON MOST COMMAND... The compile must fail, give the reason in its first error, and print under
# MOST characters.
reason=$1
if output=$("${@:3}" 2>&1); then
  echo "it compiled" && exit 1
fi
echo "$output"
errors=$(grep -E '(\)|[0-9]): (fatal )?error' <<<"$output")
head -n 1 <<<"$errors" | grep -qE "$reason" || { echo "the first error is not: $reason" && exit 1; }
(($(wc -l <<<"$errors") <= 2)) || { echo "more errors follow" && exit 1; }
((${#output} < $2)) || { echo "it printed ${#output} characters" && exit 1; }
