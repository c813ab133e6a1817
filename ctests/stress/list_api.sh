#!/usr/bin/env bash
# list_api.sh ROCM prints what the libraries in ROCM/lib export, as the headers declare it:
#   ENUM(tag, enumerators...)
#   FUNCTION(result, name, (parameters))
#   UNDECLARED(name), for an export that only compilers and older programs call
set -euo pipefail
rocm=$1

# One declaration on each line.
declarations=$("${CC:-cc}" -E -P -x c -I"$rocm/include" "$(dirname "$0")/api.h" |
    grep -v '^#' | tr -s ' \n' ' ' |
    sed 's/; *\(} \)*\(typedef\|enum\)/;\2/g; s/; */;\n/g; s/\<_Bool\>/bool/g; s/\<struct //g')

sed -n -e 's/^typedef enum \w* *{\(.*\)} \(\(hip\|roc\)\w*\);/ENUM(\2,\1)/p' \
    -e 's/^enum \(\(hip\|roc\)\w*\) {\(.*\)}.*/ENUM(\1,\3)/p' <<<"$declarations" |
    sed 's/ = [^,]*\([,)]\)/\1/g'

# The HIP runtime's come from the cdylib, which leaves out those that only refuse. Of those that are
# dropped, one ends the process, one stands for a declaration and so must end it if memory runs out,
# one keeps a pointer to the header's own data, and the last returns a structure.
exports=$("${NM:-nm}" -D --defined-only "$rocm"/lib/lib{anyroc,rocblas}.so |
    sed -n 's/.* T \(anyroc_\)\?\(_*\(hip\|roc\)\w*\).*/\2/p' | sort -u |
    grep -vxE 'rocblas_abort|hipAnyrocSharedArray|hipAnyrocRegisterKernel|hipCreateChannelDesc')

awk 'NR == FNR { missing[$0]; next }
     match($0, /[A-Za-z0-9_]+\(/) {
         name = substr($0, RSTART, RLENGTH - 1)
         if (!(name in missing)) next
         delete missing[name]
         parameters = substr($0, RSTART + RLENGTH - 1)
         sub(/;$/, "", parameters)
         print "FUNCTION(" substr($0, 1, RSTART - 1) ", " name ", " parameters ")"
     }
     END { for (name in missing) print "UNDECLARED(" name ")" | "sort" }' \
    <(echo "$exports") <(echo "$declarations")
