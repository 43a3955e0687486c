#!/bin/sh
# Writes the C table behind base/embedded.h for the given files, which come sorted by path.
set -eu

echo '#include "base/embedded.h"'
index=0
for path; do
    echo "static const unsigned char file_${index}[] = {"
    od -An -v -tx1 "$path" | sed 's/ \{1,\}\([0-9a-f][0-9a-f]\)/0x\1,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const Source embedded_files[] = {'
index=0
for path; do
    echo "    {\"$path\", (const char *)file_$index, sizeof file_$index - 1},"
    index=$((index + 1))
done
echo '    {0}};'
