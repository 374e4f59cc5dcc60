# SPDX-License-Identifier: GPL-2.0 OR MIT
BUILD ?= build
KDIR ?= /lib/modules/$(shell uname -r)/build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
VERSION := $(shell cat VERSION)

quote = '$(subst ','\'',$(1))'

# These names reach the shell through the environment, so that they stay names whatever is in them.
unexport MAZE MODULE HANDOUT CLIENT
client: export CLIENT_SOURCE := $(or $(value CLIENT),lab/client.c)
demo: export DEMO_MAZE := $(or $(value MAZE),samples/demo.txt)
conform: export CONFORM_MODULE := $(or $(value MODULE),kmod)
compile_commands.json: export EDITED_MODULE := $(or $(value MODULE),kmod)
handout: export HANDOUT_FOLDER := $(or $(value HANDOUT),build/handout)

.DEFAULT_GOAL := all
.PHONY: all mazectl module install uninstall deb demo shell client conform handout gradescope test clean FORCE

clean:
	rm -rf build

handout:
	@scripts/handout "$$HANDOUT_FOLDER"

gradescope:
	@scripts/gradescope build/autograder.zip $(addprefix --stage=,$(STAGES)) $(addprefix --weight=,$(WEIGHTS))

ifneq ($(shell uname -s),Linux)
# Other systems borrow Linux from a container. Up to the `else`, this file must suit macOS's GNU make 3.81.
demo:
	@scripts/container demo "MAZE=$$DEMO_MAZE"

conform:
	@scripts/container conform $(if $(value MODULE),"MODULE=$$CONFORM_MODULE") $(call quote,STAGES=$(STAGES)) \
		$(if $(UNCONFINED)$(filter lab/driver lab/driver/ kmod,$(value MODULE)),UNCONFINED=1)

client:
	@scripts/container client "CLIENT=$$CLIENT_SOURCE" $(call quote,STEP=$(STEP))

shell test:
	@scripts/container $@ $(if $(WITH_PYTHON),WITH_PYTHON=1)

NEEDS_LINUX = $(error 'make $@' needs Linux. Here, make demo, shell, client, test and conform work, in a container)
all mazectl module install uninstall deb:
	$(NEEDS_LINUX)
.DEFAULT:
	$(NEEDS_LINUX)

else
# What the code needs, whatever CFLAGS the user brings.
OWN_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DMAZE_VERSION='"$(VERSION)"' \
	-Iinclude -Iuser -Wall -Wextra -Wno-unused-parameter -Wshadow -Wvla $(WERROR)
OWN_LIBS := -lpng -ljpeg -lexif -ljansson -pthread

# For a user without root, scripts/deps unpacks the libraries instead of installing them. They are then linked statically.
UNPACKED := $(shell scripts/deps --where)
ifneq ($(UNPACKED),)
TRIPLE := $(shell $(CC) -print-multiarch)
OWN_CFLAGS += -idirafter $(UNPACKED)/usr/include -idirafter $(UNPACKED)/usr/include/$(TRIPLE)
OWN_LIBS += -L$(UNPACKED)/usr/lib/$(TRIPLE) -lz -lm
endif

SOLVER := $(wildcard kmod/solver/*.c kmod/solver/*/*.c)
MAZECTL := $(filter-out user/examples/%,$(wildcard user/*.c user/*/*.c user/*/*/*.c)) $(SOLVER)
DRIVER := include/maze.h kmod/Kbuild $(wildcard kmod/*.[ch] kmod/solver/*.[ch] kmod/solver/*/*.[ch])

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# A file that changes when its text does, so that other flags or another kernel mean a rebuild.
remember = @mkdir -p $(@D); echo $(call quote,$(1)) | cmp -s - $@ || echo $(call quote,$(1)) >$@
LINK = @mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

.DELETE_ON_ERROR:
.SECONDARY:

# mazectl comes first, so that a machine without kernel headers still gets it.
all: mazectl
	@$(MAKE) --no-print-directory module

mazectl: $(BUILD)/mazectl
module: $(BUILD)/maze.ko

$(BUILD)/mazectl: $(call objects,$(MAZECTL))
	$(LINK) $(OWN_LIBS) $(LDLIBS)
	@echo "  LINK    $@"

# Of mazectl's own files, only the local engine may include the solver's headers.
$(BUILD)/obj/kmod/%.o $(BUILD)/obj/tests/%.o: private OWN_CFLAGS += -Ikmod
$(BUILD)/obj/user/engine/local.o: private OWN_CFLAGS += -Ikmod

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/flags
	@mkdir -p $(@D)
	@$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# mazectl ioctl knows the requests and their fields from maze.h itself.
$(BUILD)/obj/user/commands/ioctl/header.o: private OWN_CFLAGS += -I$(BUILD)/obj
$(BUILD)/obj/user/commands/ioctl/header.o: $(BUILD)/obj/header_tables.h
$(BUILD)/obj/header_tables.h: include/maze.h user/commands/ioctl/header.awk
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) -E -dD -o $@.i $< && awk -f user/commands/ioctl/header.awk $@.i >$@

# `sudo make install` comes without the flags of the `make` before it, which is no reason to rebuild.
ifneq ($(MAKECMDGOALS) $(origin CC) $(origin CFLAGS) $(origin LDFLAGS),install default file undefined)
$(BUILD)/obj/flags: FORCE
endif
$(BUILD)/obj/flags:
	$(call remember,$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS))

$(BUILD)/maze.ko: $(DRIVER) $(BUILD)/kernel
	@scripts/build-module $(call quote,$(KDIR)) kmod $@ $(KBUILD_FLAGS)
	@echo "  MODULE  $@"

$(BUILD)/kernel: FORCE
	$(call remember,$(KDIR) $(KBUILD_FLAGS) $(shell stat -Lc %Y $(call quote,$(KDIR)/Module.symvers) 2>&1))

install: mazectl
install uninstall:
	@scripts/install $@ $(call quote,$(DESTDIR)) $(call quote,$(PREFIX)) $(BUILD)/mazectl

deb:
	@scripts/deps deb
	@scripts/build-debs $(BUILD)

demo:
	@scripts/deps demo
	@scripts/demo "$$DEMO_MAZE"

BROUGHT := --add samples --add include/maze.h --add docs/device.md

shell:
	@scripts/deps demo
	@scripts/vm $(BROUGHT) $(addprefix --build=,$(wildcard user/examples/*.c)) --add user/examples/solve.sh \
		$(if $(WITH_PYTHON),--python $(addprefix --add=,$(wildcard user/examples/*.py)))

# course/client.md is the lab in which a student writes this client.
client:
	@scripts/deps demo
	@CPATH="$$PWD/course/client" scripts/vm $(BROUGHT) --build "$$CLIENT_SOURCE" \
		$(if $(STEP),--add course/client/steps.sh steps.sh "$$(basename "$$CLIENT_SOURCE" .c)" $(call quote,$(STEP)))

conform:
	@scripts/deps demo
	@scripts/conform $(addprefix --stage=,$(STAGES)) $(if $(UNCONFINED),--unconfined) -- "$$CONFORM_MODULE"

compile_commands.json: FORCE
	@scripts/deps demo
	@scripts/compile-commands -- kmod course/starter "$$EDITED_MODULE"

include tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
endif
