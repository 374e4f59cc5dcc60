#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# What make does on a system that is not Linux. uname, docker and podman are stand-ins here, and
# there is neither Python nor a compiler. tests/hosts/container.sh has the real image.
. "$(dirname "$0")/../lib.sh"
checkout="$scratch/my checkout"
mkdir bin home "$checkout"
(cd "$top" && cp -R Makefile VERSION Dockerfile scripts samples kmod "$checkout")
for tool in cat chmod cksum cp cut dirname find grep id make mkdir mktemp rm sort; do
	ln -s "$(command -v $tool)" bin
done
lines bin/uname '#!/bin/sh' 'echo Darwin'

# The engine notes its calls in $HOME. Its `run` prints make's arguments, and keeps the copies that they name.
cat >engine <<'END'
#!/bin/sh
echo "${0##*/} $*" >>"$HOME/calls"
case $1 in
info) echo "${ABOUT:-}" && [ "${STOPPED:-}" != "${0##*/}" ] ;;
image) [ -e "$HOME/$3" ] ;;
build) echo 'building' && [ -z "${BUILD_FAILS:-}" ] && : >"$HOME/$3" ;;
run)
	while [ "$1" != make ]; do
		case $1 in *:/maze/build) build=${1%:*} ;; esac
		shift
	done
	for word; do
		printf '%s\n' "$word"
		case $word in M*=*) cp -R "$build/${word#*=build/}" "$HOME/seen" ;; esac
	done
	exit "${STATUS:-0}"
	;;
esac
END
chmod +x engine bin/uname

# mac [NAME=VALUE]... make ARGUMENT...
mac() {
	rm -rf home/calls home/seen
	run env -i -C "$checkout" PATH="$scratch/bin" HOME="$scratch/home" "$@"
}
expect_call() { expect grep -Eq -e "$1" home/calls; }
expect_no_call() { expect [ "$(grep -Ec -e "$1" home/calls)" = 0 ]; }
# make adds a line of its own when a command fails.
expect_one_line() {
	expect_failure 2 "$1"
	expect_no_out
	expect [ "$(grep -vc '^make: .* Error 2$' .err)" = 1 ]
}

for target in demo shell test conform; do
	check "without Docker or Podman, make $target says so in a line"
	mac make $target
	expect_one_line 'needs Docker or Podman'
done

check 'the targets that need Linux itself say so in a line'
for target in '' mazectl module install deb test-debug fuzz bench; do
	mac make $target
	expect_one_line "'make ${target:-all}' needs Linux.*make demo"
done

check 'an engine that is not running is named'
cp engine bin/docker
mac STOPPED=docker make demo
expect_one_line 'docker is installed but does not answer'

check 'a failed build runs nothing'
mac BUILD_FAILS=1 make demo
expect_failure 2 'could not build the image'
expect_no_call '^docker run'

check 'the first demo builds the image, and runs as the user without privileges'
mac make demo
expect_status 0
expect_call '^docker build'
expect_call "^docker run .*--user $(id -u):$(id -g) .*--volume $checkout:/maze "
expect_call "XDG_CACHE_HOME=/maze/build/.*--volume $checkout/build/container:/maze/build "
expect_no_call '--privileged|--device|--cap-add|--tty'
expect cmp -s home/seen "$samples/demo.txt"

check 'later targets use that image'
for target in shell test; do
	mac make $target
	expect_out make $target
	expect_no_err
done

check 'a changed script means a new image, whose messages stay off the output'
echo >>"$checkout/scripts/deps"
mac make shell
expect_call '^docker build'
expect_out make shell

check 'a maze comes from anywhere, whatever its name'
# shellcheck disable=SC2016
for name in 'a b.txt' 'it'\''s "x".txt' '$(shell id) `id` $HOME' 'a:b,c=d;e#f%*\n' '-n' 'лабиринт'; do
	lines "./$name" "$name"
	mac make demo MAZE="$scratch/$name"
	expect_status 0
	expect cmp -s home/seen "./$name"
	expect [ "$(sed -n '3s|.*/||p' .out)" = "$name" ]
done

check 'also through a tilde and a link'
ln -s "$samples/9x9.txt" home/link
mac make demo MAZE=\~/link
expect [ ! -L home/seen ]
expect cmp -s home/seen "$samples/9x9.txt"

check 'a missing maze is named before anything starts'
mac make demo MAZE=nowhere.txt
expect_one_line 'nowhere.txt: no such file'
expect_no_call '^docker (build|run)'

check 'conform gets the folder and the stages'
mkdir -p 'my driver/part'
lines 'my driver/part/a.c' 'int a;'
mac make conform MODULE='../my driver/' STAGES='open load'
expect_in_out '^MODULE=.*/my driver$'
expect_in_out '^STAGES=open load$'
expect diff -r home/seen 'my driver'

check 'a folder is not copied into itself'
mac make conform MODULE=.
expect_one_line 'holds the whole checkout'

check "the container's status comes back, and no copy stays behind"
mac STATUS=7 scripts/container demo MAZE=samples/demo.txt
expect_status 7
run ls -A "$checkout/build/container"
expect_no_out

check 'Podman serves when Docker is stopped or absent, or when it is asked for'
cp engine bin/podman
for setting in STOPPED=docker CONTAINER_ENGINE=podman; do
	mac $setting make shell
	expect_call '^podman run'
done
rm bin/docker

check "the user is the container's root under a rootless engine, and under Podman on a Mac"
rm bin/id
lines bin/id '#!/bin/sh' 'echo 501'
chmod +x bin/id
mac 'ABOUT=    rootless: false' make shell
expect_call '^podman run .*--user 0:0 '
lines bin/uname '#!/bin/sh' 'echo Linux'
for about in '    rootless: true/0' '  rootless/0' '    rootless: false/501'; do
	mac "ABOUT=${about%/*}" scripts/container shell
	expect_call "--user ${about#*/}:${about#*/} "
done

finish
