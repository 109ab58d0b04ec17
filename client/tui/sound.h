/* Short sounds, made in code and handed to the system's player. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum sound {
    SOUND_NONE,
    SOUND_MOVE,
    SOUND_PLOP,
    SOUND_WAVE,
    SOUND_HIT,
    SOUND_EXPLOSION,
    SOUND_ZAP,
    SOUND_CHIME,
    SOUND_WIN,
    SOUND_LOSS,
    SOUNDS,
};

/* Zero it to begin. */
struct speaker {
    pid_t playing;
    size_t player; /* the first of the known ones that has not failed yet */
};

/* Cuts short the sound before. False if there is no player, so that the bell can stand in. */
bool speaker_play(struct speaker *speaker, enum sound sound);
void speaker_stop(struct speaker *speaker);

/* A whole WAV file, which the caller frees. */
char *sound_wav(enum sound sound, size_t *length);
