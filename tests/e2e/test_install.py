"""Installing from the archive of the last commit, and from a package made from that."""
import os
import re
import shutil
import subprocess

import pytest

from harness import BIN, ROOT, run

PROGRAMS = ("highwave", "highwave-server", "highwave-bot")


def make(folder, *arguments):
    """With none of the settings of the make that runs the tests."""
    result = subprocess.run(["make", "-j2", "-C", folder, *arguments], capture_output=True,
                            text=True, env={"PATH": os.environ["PATH"]})
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def assert_complete_and_playable(prefix):
    assert files_under(prefix) >= {
        *(f"bin/{name}" for name in PROGRAMS), "share/highwave/schema/protocol.json",
        *(f"share/highwave/grids/{path.name}" for path in (ROOT / "client/grids").iterdir())}
    grid = sorted((prefix / "share/highwave/grids").iterdir())[0].stem
    result = run(prefix / "bin/highwave", "play", "laserwars", "--plain", "--grid", grid, "--set",
                 "max_moves=4", input="rotate left\nrotate right\n", cwd="/")
    assert result.returncode == 0, result.stdout + result.stderr
    log = re.search(r"/\S+\.jsonl", result.stdout)[0]
    assert run(prefix / "bin/highwave", "replay", log, "--verify").returncode == 0


def assert_the_library_works(stage, prefix, program):
    """The manual's example, built as the manual says, and what the library gives and takes."""
    env = os.environ | {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
                        "PKG_CONFIG_SYSROOT_DIR": str(stage), "LD_LIBRARY_PATH": f"{prefix}/lib"}
    flags = run("pkg-config", "--cflags", "--libs", "highwave", env=env).stdout.split()
    built = run("gcc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o", program,
                prefix / "share/doc/highwave/docs/examples/match.c", *flags)
    assert built.returncode == 0, built.stderr
    assert re.search(r"\nwinner: [01] \(destroyed\)\n$", run(program, env=env).stdout)
    assert "[libhighwave.so.0]" in run("readelf", "-d", program).stdout

    library = prefix / "lib/libhighwave.so"
    needed = set(re.findall(r"NEEDED.*\[lib(\w+)", run("readelf", "-d", library).stdout))
    assert needed - {"c", "m", "pthread"} == {"jansson"}
    exported, imported = (set(re.findall(r" \w (\w+)", run("nm", "-D", which, library).stdout))
                          for which in ("--defined-only", "--undefined-only"))
    header = (prefix / "include/highwave.h").read_text()
    assert exported == set(re.findall(r"(highwave_\w+)\(", header))
    forbidden = r"_*(f?open|f?read|f?write|f?printf|f?put[cs]|socket|getenv|exit|abort|errx?|" \
                r"assert_fail|json_set_alloc_funcs|json_object_seed)(64|_chk)?"
    assert "malloc" in imported and not [name for name in imported if re.fullmatch(forbidden, name)]


def systemd_calls(tmp_path, package, script, action):
    """What one of the package's scripts asks of a systemd that only takes notes."""
    (tmp_path / "run/systemd/system").mkdir(parents=True, exist_ok=True)
    (tmp_path / "deb-systemd-invoke").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "deb-systemd-invoke").chmod(0o755)
    text = run("dpkg-deb", "--info", package, script).stdout
    return run("/bin/sh", "-c", text, script, action,
               env={"PATH": tmp_path, "DPKG_ROOT": tmp_path}).stdout.splitlines()


def assert_the_package_works(tmp_path, package):
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    for library in ("event", "jansson", "sqlite3", "ncursesw", "sodium", "qrencode", "utf8proc"):
        assert f"lib{library}" in depends
    if shutil.which("lintian"):
        subprocess.run(["lintian", "--allow-root", "--fail-on", "error", package], check=True)
    assert systemd_calls(tmp_path, package, "prerm", "remove") == ["stop highwave-server.service"]
    assert systemd_calls(tmp_path, package, "prerm", "upgrade") == []
    assert run("dpkg-deb", "--extract", package, tmp_path / "unpacked").returncode == 0
    assert_complete_and_playable(tmp_path / "unpacked/usr")


@pytest.mark.builds
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_the_archive_installs_plays_uninstalls_and_makes_a_package(tmp_path):
    """One test, since the build takes most of the time."""
    make(ROOT, "dist", f"BUILD={tmp_path}")
    [archive] = tmp_path.glob("*.tar.gz")
    shutil.unpack_archive(archive, tmp_path / "source")
    [source] = (tmp_path / "source").iterdir()
    stage = tmp_path / "a stage"
    where = [f"DESTDIR={stage}", "PREFIX=/opt/games"]
    commands = make(source, "install", "V=1", "CC=gcc", "CFLAGS=-O0", "CPPFLAGS=-DOURS",
                    "LDFLAGS=-Wl,-O1", *where)
    assert re.search(r"gcc .* -DOURS -O0 ", commands) and "gcc -O0 -Wl,-O1 " in commands
    is_debian = shutil.which("dpkg-shlibdeps")
    if is_debian:
        package = shutil.copy(make(source, "-s", "deb").split()[-1], tmp_path)
    shutil.rmtree(source)

    prefix = stage / "opt/games"
    assert_complete_and_playable(prefix)
    (tmp_path / "root").symlink_to(stage)  # with no space, which pkg-config would not quote
    assert_the_library_works(tmp_path / "root", tmp_path / "root/opt/games", tmp_path / "example")
    assert "highwave replay" in (prefix / "share/man/man6/highwave.6").read_text()
    unit = (prefix / "lib/systemd/system/highwave-server.service").read_text()
    assert "ExecStart=/opt/games/bin/highwave-server " in unit
    make(ROOT, "uninstall", *where)
    assert files_under(stage) == set()
    if is_debian:
        assert_the_package_works(tmp_path, package)


def test_bash_completes_commands_and_options_but_not_their_values():
    def offered(*words):
        script = run(ROOT / "scripts/package/completion", "bash", BIN / "highwave").stdout
        script += """COMP_WORDS=(highwave "$@"); COMP_CWORD=$#
                     _highwave highwave "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                     echo "${COMPREPLY[@]}" """
        return run("bash", "-c", script, "bash", *words).stdout.split()

    assert offered("pla") == ["play", "players"]
    assert offered("join", "--g") == ["--game", "--guest"]
    assert offered("admin", "ba") == ["ban", "bans"]
    assert offered("join", "--password-file", "") == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_command_has_help_with_an_example_and_a_version(program):
    listed = run(BIN / program, "--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    commands = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    assert commands or program == "highwave-server"
    for words in [[], *([command] for command in commands)]:
        result = run(BIN / program, *words, "--help")
        assert result.returncode == 0
        assert f"Example:\n  {' '.join([program, *words])}" in result.stdout
        assert re.fullmatch(rf"{program} \d+\.\d+\.\d+\n",
                            run(BIN / program, *words, "--version").stdout)
        assert run(BIN / program, *words, "--no-such-option").returncode == 2


@pytest.mark.parametrize("program", ["highwave", "highwave-bot"])
def test_the_clients_link_no_database(program):
    assert b"libsqlite3" not in (BIN / program).read_bytes()
