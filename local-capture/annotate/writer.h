/* The calling thread's way to gatord. */
#pragma once

#include "local-capture/annotate/process.h"

/* Connects the thread if need be, and says whether something records. */
bool apdkit_writer_ready(void);

void apdkit_writer_flush(void);

/* Each sends the packet or counts it as dropped. A NULL packet is one that could not be made. */
void apdkit_writer_send(struct packet* packet);
void apdkit_writer_begin_region(struct packet* packet);
void apdkit_writer_end_region(struct packet* packet);
void apdkit_writer_define(struct definition_key key, struct packet* packet);
