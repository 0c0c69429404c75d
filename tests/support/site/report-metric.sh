#!/bin/sh
# A benchmark that reports the number in the file `cost` as workMs, with a noise of 1% that repeats from run to run.
echo . >>runs
echo "{\"metrics\": {\"workMs\": $(($(cat cost) * (99 + $(wc -l <runs) * 7 % 3)))e-2}}"
