#include "client/tui/sound.h"

#include "common/memory.h"
#include "common/os/process.h"
#include "common/rng.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RATE = 22050, TONES_MAX = 4, LOUDNESS = 9000, ATTACK_SAMPLES = 100 };

/* A tone that slides and dies away, mixed with noise that is muffled to about its pitch. */
struct tone {
    int ms, from_hz, to_hz;
    double noise;
};

static const struct tone tunes[SOUNDS][TONES_MAX] = {
    [SOUND_MOVE] = {{70, 330, 300}},
    [SOUND_PLOP] = {{130, 280, 900}},
    [SOUND_WAVE] = {{200, 400, 1400, 1}, {380, 1400, 300, 1}},
    [SOUND_HIT] = {{260, 220, 70, 0.5}},
    [SOUND_EXPLOSION] = {{120, 400, 150, 0.8}, {520, 160, 40, 0.8}},
    [SOUND_ZAP] = {{220, 2200, 250}, {350, 200, 50, 0.8}},
    [SOUND_CHIME] = {{90, 880, 880}, {160, 1175, 1175}},
    [SOUND_WIN] = {{130, 523, 523}, {130, 659, 659}, {130, 784, 784}, {380, 1047, 1047}},
    [SOUND_LOSS] = {{200, 392, 392}, {200, 311, 311}, {450, 262, 247}},
};

/* Each reads a WAV file from standard input. Given "-", pw-play would expect raw samples. */
static const char *const players[][3] = {{"paplay"}, {"pw-play", "/dev/stdin"}, {"aplay", "-q"}};

static void put_number(FILE *out, unsigned value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        fputc((int)(value >> 8 * i & 0xff), out);
}

static int samples_of(const struct tone *tone)
{
    return tone->ms * RATE / 1000;
}

static void put_tone(FILE *out, const struct tone *tone, struct rng *rng)
{
    double phase = 0, hiss = 0;

    for (int i = 0, count = samples_of(tone); i < count; i++) {
        double progress = (double)i / count;
        double step = 2 * M_PI * (tone->from_hz + (tone->to_hz - tone->from_hz) * progress) / RATE;
        double envelope = fmin(1, (double)i / ATTACK_SAMPLES) * (1 - progress);
        phase += step;
        hiss += step * (2 * rng_fraction(rng) - 1 - hiss);
        double sample = (1 - tone->noise) * sin(phase) + tone->noise * tanh(hiss / sqrt(step) * 2);
        put_number(out, (unsigned)(int)(LOUDNESS * envelope * sample), 2);
    }
}

char *sound_wav(enum sound sound, size_t *length)
{
    char *bytes = NULL;
    FILE *out = xopen_memstream(&bytes, length);
    struct rng rng = rng_seeded(sound);
    unsigned size = 0;

    for (int i = 0; i < TONES_MAX; i++)
        size += 2 * samples_of(&tunes[sound][i]);
    fputs("RIFF", out);
    put_number(out, 36 + size, 4);
    fputs("WAVEfmt ", out);
    /* The chunk's size; PCM; one channel; samples and bytes a second; bytes and bits a sample. */
    const unsigned format[][2] = {{16, 4},       {1, 2}, {1, 2}, {RATE, 4},
                                  {2 * RATE, 4}, {2, 2}, {16, 2}};
    for (size_t i = 0; i < COUNT_OF(format); i++)
        put_number(out, format[i][0], (int)format[i][1]);
    fputs("data", out);
    put_number(out, size, 4);
    for (int i = 0; i < TONES_MAX; i++)
        put_tone(out, &tunes[sound][i], &rng);
    fclose(out);
    return bytes;
}

void speaker_stop(struct speaker *speaker)
{
    if (speaker->playing <= 0)
        return;
    kill(speaker->playing, SIGKILL);
    int status = process_wait(speaker->playing);
    /* It is installed, but has no device or sound server to play on. */
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0)
        speaker->player++;
    speaker->playing = 0;
}

bool speaker_play(struct speaker *speaker, enum sound sound)
{
    const char *remote = getenv("SSH_CONNECTION");
    size_t length;

    speaker_stop(speaker);
    /* Over SSH, a player would sound in another room. */
    if (speaker->player == COUNT_OF(players) || (remote && *remote))
        return false;

    char *wav = sound_wav(sound, &length);
    struct child_streams streams = {process_input(wav, length, NULL), CHILD_NULL, CHILD_NULL};
    free(wav);
    if (streams.input < 0)
        return false;
    while (speaker->player < COUNT_OF(players) &&
           (speaker->playing = process_start(players[speaker->player], streams, NULL)) < 0)
        speaker->player++;
    close(streams.input);
    return speaker->playing > 0;
}
