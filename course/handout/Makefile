# SPDX-License-Identifier: GPL-2.0 OR MIT
#
#   make conform [STAGES='open load']   checks your driver; STAGES=all checks all nine stages
#   make shell                          opens a shell in the guest, with your driver loaded
#   make clients                        builds ask and the other clients, into build/clients
#   make compile_commands.json          tells your editor where the kernel's headers are
#
# MODULE=FOLDER chooses a driver other than driver/. This file must suit macOS's GNU make 3.81.

# The name reaches the shell through the environment, so that it stays a name whatever is in it.
unexport MODULE
export OWN_MODULE := $(or $(value MODULE),driver)

# Some programs that unpack a zip forget which files may be run.
$(shell test -x scripts/deps || grep -rl '^.!/' scripts course/marking | xargs chmod +x)

.PHONY: conform shell clients compile_commands.json clean

ifneq ($(shell uname -s),Linux)
# Other systems borrow Linux from a container.
conform shell clients:
	@scripts/container $@ "MODULE=$$OWN_MODULE" 'STAGES=$(STAGES)'

compile_commands.json:
	$(error The kernel's headers are in the container, so run this in the dev container; see docs/container.md)

else
CLIENTS := $(wildcard course/clients/*.c user/examples/*.c)
vpath %.c course/clients user/examples

conform:
	@scripts/deps demo
	@scripts/conform $(addprefix --stage=,$(STAGES)) $(if $(UNCONFINED),--unconfined) -- "$$OWN_MODULE"

shell:
	@scripts/deps demo
	@scripts/vm --module="$$OWN_MODULE" $(addprefix --build=,$(CLIENTS))

compile_commands.json:
	@scripts/deps demo
	@scripts/compile-commands -- "$$OWN_MODULE"

clients: $(addprefix build/clients/,$(basename $(notdir $(CLIENTS))))

build/clients/%: %.c include/maze.h
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE -Iinclude -g -O2 -Wall -pthread -o $@ $<
endif

clean:
	rm -rf build
