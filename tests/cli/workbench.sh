#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# mazectl ioctl without our device: raw on other files, and a request that is added to maze.h.
. "$(dirname "$0")/../lib.sh"
raw() { run mazectl ioctl --device /dev/null raw "$@"; }

check 'raw takes a request as a header or strace spells it'
while read -r number request; do
	raw "$request"
	expect_status 1
	expect_in_out "^request +$number"
done <<-'END'
	0x8008e709 _IOR(0xE7, 9, 8)
	0x00005401 _IO('T', 1)
	0x00002c01 _IO(',', 1)
	0x4004e708 _IOW ( 231,010, int )
	0xc068e701 _IOWR(MAZE_IOC_MAGIC, 1, struct maze_load)
	0x8028e706 MAZE_IOC_RESULT
	0x8008e709 _IOC(_IOC_READ, 0xe7, 0x9, 0x8)
	0xc004e709 _IOC(_IOC_READ|_IOC_WRITE, 0xe7, 0x9, sizeof(__le32))
	0x0000e700 _IOC(_IOC_NONE, 0xe7, 0, 0)
	0x80080102 _IOR(1, 2, uint64_t)
	0x80040102 _IOR(1, 2, unsigned int)
	0x80040102 _IOR(1, 2, unsigned)
	0x80020102 _IOR(1, 2, unsigned short int)
	0x80080102 _IOR(1, 2, long long)
	0x80200102 _IOR(1, 2, char[32])
	0x80300102 _IOR(1, 2, struct maze_point [2][3])
	0x0000541b 052033
	0x0000541b (0x541BU)
	0x80040001 (_IOR('\0', (1), enum colour))
END

check 'a refusal quotes the part that was not understood'
while IFS=';' read -r request part; do
	raw "$request"
	expect_failure 2 "'$part'"
done <<-'END'
	_IO(1, 2, 3);_IO
	_IOR(1, 2);_IOR
	_IO(256, 1);256
	_IO(1, -1);-1
	_IO(TYPE, 1);TYPE
	_IOR(1, 2, 16384);16384
	_IOR(1, 2, int[4096]);int.4096.
	_IOR(1, 2, struct termios);struct termios
	_IOC(_IOC_RED|1, 1, 2, 4);_IOC_RED.1
	_IO(1, 2;_IO.1, 2
	_IOX(1, 2, 3);_IOX
	_IOR(1, 2, sizeof(int));sizeof.int.
	MAZE_IOC_NOTHING;MAZE_IOC_NOTHING
END

check 'numbers go into the argument where a struct would have them'
raw '_IOW(1, 2, 16)' int=1000 u8=255 u16=-2 u64=0x0102
expect_status 1
expect_in_out '^ +0  e8 03 00 00  ff 00 fe ff  02 01 00 00  00 00 00 00$'
raw 1 u8=256
expect_failure 2 "cannot hold '256'"
for word in u64=-9223372036854775809 int=-18446744073709551615; do
	raw 1 $word
	expect_failure 2 'cannot hold'
done

check 'bytes that could all be decimal numbers are refused, and others are sent'
for words in '24 80' 1000 10000000 24,80 'u16=1 24'; do
	# shellcheck disable=SC2086 # Each word is an argument.
	raw '_IOW(1, 2, 4)' $words
	expect_failure 2 'may be a number or bytes; write int=(24|10+),'
done
for words in '0x24 0x80' '24 80 00' '2480 0x00'; do
	# shellcheck disable=SC2086 # Each word is an argument.
	raw '_IOW(1, 2, 4)' $words
	expect_status 1
	expect_in_out '^ +0  24 80 00 00'
done

check 'a request with no size shows the bytes that it has changed'
printf 'hello' >five
run sh -c 'mazectl ioctl --fd 3 raw 0x541B 3<five; mazectl ioctl -q --fd 3 raw 0x541B 3<five'
expect_in_out '^ +0  05 00 00 00$'
expect_in_out '^bytes=05000000 returned=0$'
run sh -c ': >none; mazectl ioctl -q --fd 3 raw 0x541B 3<none'
expect_out 'bytes=00000000 returned=0'

check "another driver's node brings no advice on this module"
run mazectl ioctl --device /dev/no-such-clock raw 1
expect_failure 4 'No such file or directory$'

check 'a request and its struct need only be added to maze.h'
mkdir include
sed '$d' "$top/include/maze.h" >include/maze.h
cat >>include/maze.h <<-'END'
	enum maze_mood { MAZE_CALM, MAZE_MOOD_VERY_LOST = 4 };
	#define MAZE_PROBE_LOUD (1U << 3)
	struct maze_probe {
		__u32 weight, flags; /* a comment; with { braces } */
		__s16 tilt;
		__u8 mood, bit : 1;
		char name[12];
		struct maze_point corners[2];
		union { __u32 low; __aligned_u64 wide; };
		struct { __u16 counts[2]; } inner;
	} __attribute__((aligned(8)));
	#define MAZE_IOC_PROBE \
		_IOWR(MAZE_IOC_MAGIC, 9, struct maze_probe)
	#define MAZE_IOC_SET_SPEED _IOW(MAZE_IOC_MAGIC, 10, unsigned int)
	struct maze_odd { __u8 mac[2]; float ratio; char text[100]; __be16 port; __u16 table[2][3]; char names[2][4]; };
	#define MAZE_IOC_ODD _IOW(MAZE_IOC_MAGIC, 12, struct maze_odd)
	#define MAZE_IOC_MISTAKE _IOW(MAZE_IOC_MAGIC, 13, sizeof(int))
	#define MAZE_IOC_RESET _IO(MAZE_IOC_MAGIC, 11)
	#define MAZE_IOC_WAITING (_IO('T', 0x1b))
	#endif
END
cp -R "$top/Makefile" "$top/VERSION" "$top/user" "$top/kmod" "$top/scripts" "$top/tests" .
run env MAKEFLAGS= make -s -j2 CFLAGS=-O0 mazectl
run build/mazectl ioctl --device /dev/null probe weight=7 flags=loud tilt=-3 mood=very-lost name=ada 'corners[1].col=5' \
	wide=6 'inner.counts[1]=9'
expect_status 1
for line in 'request +0xc038e709 +MAZE_IOC_PROBE' ' 0  weight +7 ' ' 4  flags +8 ' ' 8  tilt +-3 ' '10  mood +4 +4$' \
	'12  name +"ada' '36  corners.1..col +5 ' '40  low +6 ' '50  inner.counts.1. +9 '; do
	expect_in_out "$line"
done
run build/mazectl ioctl --device /dev/null set-speed value=300
expect_status 1
expect_in_out ' 0  value +300 '
run build/mazectl ioctl --device /dev/null odd 'mac[1]=010' "text=$(printf %090d 0)"
expect_status 1
expect_in_out ' 1  mac.1. +8 '
expect_in_out ' 8  text +"0{60,}"[.]{3} '
run build/mazectl ioctl --device /dev/null odd port=258 'table[1][0]=7' 'names[1]=bo'
expect_status 1
for line in '108  port +258 ' '116  table.1..0. +7 ' '126  names.1. +"bo' '^ +96 .* 01 02 00 00$'; do
	expect_in_out "$line"
done
run build/mazectl ioctl --device /dev/null odd ratio=1
expect_failure 2 'ratio is no integer'
run build/mazectl ioctl --device /dev/null MAZE_IOC_RESET
expect_status 1
expect_in_out '^request +0x0000e70b +MAZE_IOC_RESET'

check 'a change that no field shows is given as bytes, and an unknown call is quoted'
run sh -c 'build/mazectl ioctl -q --fd 3 waiting 3<five'
expect_out 'bytes=05000000 returned=0'
run build/mazectl ioctl --device /dev/null nothing
expect_failure 2 "'nothing' is no call"

finish
