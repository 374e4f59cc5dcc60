#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The GitHub Actions workflows, as far as they can be checked without GitHub.
. "$(dirname "$0")/../lib.sh"
command -v actionlint >/dev/null || { echo 'Bail out! this test needs actionlint, which conda-forge has' && exit 1; }

check 'actionlint has nothing to say'
# GitHub's newest runners are missing from actionlint's list for a while.
run actionlint -ignore 'label "ubuntu-26\.04' "$top"/.github/workflows/*.yml
expect_status 0
expect_no_out

check 'it would notice a misspelt name'
sed 's/matrix\.runner/matrix.runer/' "$top/.github/workflows/hosts.yml" >misspelt.yml
run actionlint misspelt.yml
expect_status 1
expect_in_out '"runer" is not defined'

finish
