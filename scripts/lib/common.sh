# What the scripts share. Source it from bash.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
preset=${TINTWARP_PRESET:-default}
build=$root/build/$preset
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# Large downloads, which several checkouts can share.
cache=$(realpath -m "${TINTWARP_CACHE:-$root/build/cache}")
toolchain=$cache/toolchain
# The release must load with this version of the C library, which is Ubuntu 22.04's.
oldest_glibc=2.35

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# Prints the comment that opens the calling script.
usage() {
	sed -n '/^# shellcheck/d; 2,/^[^#]/s/^# \?//p' "$0"
}

# Prints the packages of the named lists in scripts/lib/packages.txt, one on each line.
packages_in() {
	local list
	for list in "$@"; do
		sed -n "s/^$list: //p" "$root/scripts/lib/packages.txt"
	done | xargs -r -n 1
}

# Installs whatever is missing from the named lists in scripts/lib/packages.txt.
install_packages() {
	"$root/scripts/lib/install-packages" "$@"
}

# Prints the path of a program that installs conda-forge's packages, or fails.
find_conda() {
	command -v micromamba || command -v mamba || command -v conda
}

# Prints the address of Debian's archive: $TINTWARP_DEBIAN_MIRROR, or the one that apt uses here.
debian_mirror() {
	local mirror=${TINTWARP_DEBIAN_MIRROR:-}
	# shellcheck disable=SC2016
	[[ -n $mirror ]] || mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
	[[ -n $mirror ]] || fail "apt knows no Debian mirror here. On Debian, run apt-get update." \
		"Elsewhere, set TINTWARP_DEBIAN_MIRROR to a mirror's address."
	echo "$mirror"
}

# Prints a field of buildspec.json.
buildspec() {
	/usr/bin/python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1" <"$root/buildspec.json"
}

# Prints the value of a CMake variable in the configured build folder.
configured() {
	sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# Prints the flag with which clang takes the C++ library of the g++ on PATH, and not the distribution's older one.
gcc_library_flag() {
	echo "--gcc-install-dir=$(realpath "$(dirname "$(g++ -print-libgcc-file-name)")")"
}

# Runs a command on an X display of its own.
on_virtual_display() {
	env -u WAYLAND_DISPLAY xvfb-run -a -s "-screen 0 1600x1000x24" "$@"
}

# Runs a command, or on_virtual_display, on a network that has only loopback: obs-websocket listens on every interface,
# and OBS asks the internet for updates. Fails where the system forbids that, which `on_loopback_only true` finds out.
on_loopback_only() {
	local unshare=(unshare --net)
	((EUID == 0)) || unshare+=(--map-root-user)
	export -f on_virtual_display
	PATH=$PATH:/usr/sbin "${unshare[@]}" bash -c 'ip link set lo up && "$@"' - "$@"
}

# Replaces the shell with a command on an X display of its own, so that every signal for the script reaches the command.
# The display is in another session, where Ctrl-C does not end it, and lasts until the command has ended.
exec_on_virtual_display() {
	export -f on_virtual_display
	# shellcheck disable=SC2016
	coproc server { exec setsid bash -c 'on_virtual_display "$@"' - sh -c 'echo "$DISPLAY $XAUTHORITY" && cat'; }
	# `cat` ends when its input is closed. That pipe is opened again for the command, since bash closes its own on exec.
	exec {lifeline}>"/dev/fd/${server[1]}"
	read -r -u "${server[0]}" DISPLAY XAUTHORITY || fail "The virtual display did not start."
	export DISPLAY XAUTHORITY
	exec env -u WAYLAND_DISPLAY "$@"
}
