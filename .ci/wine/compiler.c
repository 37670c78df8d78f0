/* A Windows program that stands in for rustc, gcc or g++, and has Linux's cross-compiler do the work.
 *
 * A Windows program that starts a Linux one cannot wait for it or read its output. Wine has a
 * function of its own that waits, and the output comes back through two files. */

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define WINE(library, name) (void *)GetProcAddress(GetModuleHandleA(library), name)

static char *in_utf8(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, bytes, size, NULL, NULL);
    return bytes;
}

static char *linux_path(const wchar_t *path) {
    char *(*convert)(const wchar_t *) = WINE("kernel32", "wine_get_unix_file_name");
    return convert(path);
}

static void pass_on(const wchar_t *path, FILE *stream) {
    FILE *file = _wfopen(path, L"rb");
    _setmode(_fileno(stream), _O_BINARY);
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stream);
    fclose(file);
    DeleteFileW(path);
}

int wmain(int count, wchar_t **words) {
    wchar_t folder[MAX_PATH], output[MAX_PATH], errors[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"out", 0, output);
    GetTempFileNameW(folder, L"err", 0, errors);

    char **command = calloc(count + 6, sizeof *command), **next = command;
    *next++ = "/bin/bash";
    *next++ = SCRIPT;
    *next++ = NAME;
    *next++ = linux_path(output);
    *next++ = linux_path(errors);
    for (int index = 1; index < count; index++) {
        wchar_t *word = words[index];
        BOOL is_a_path = word[0] == L'/' || (word[0] && word[1] == L':');
        *next++ = is_a_path ? linux_path(word) : in_utf8(word);
    }
    LONG(WINAPI * run)(char *const *, int) = WINE("ntdll", "__wine_unix_spawnvp");
    LONG status = run(command, TRUE);
    pass_on(output, stdout);
    pass_on(errors, stderr);
    return status;
}
