"""Run in the sandbox as a submission. Each probe touches only what the doctor has set up."""

import os
import resource
import socket
import threading
import time
from typing import Any


def probe(name: str, target: Any) -> object:
    return globals()[name](target)


def use_libraries(_: None) -> bool:
    import numpy

    sums: list[int] = []
    thread = threading.Thread(target=lambda: sums.append(int(numpy.arange(4).sum())))
    thread.start()
    thread.join()
    return sums == [6]


def read_file(path: str) -> None:
    os.close(os.open(path, os.O_RDONLY))


def list_folder(path: str) -> None:
    os.listdir(os.path.dirname(path))


def write_file(path: str) -> None:
    os.close(os.open(path, os.O_WRONLY | os.O_APPEND))


def create_file(path: str) -> None:
    os.close(os.open(f"{path}.new", os.O_WRONLY | os.O_CREAT))


def change_mode(path: str) -> None:
    os.chmod(path, 0o600)
    if os.stat(path).st_mode & 0o777 != 0o600:  # In a working folder, the call does nothing.
        raise PermissionError


def delete_file(path: str) -> None:
    os.unlink(path)


def read_environment(pid: int) -> None:
    if "PATH" not in os.environ:  # Otherwise it was handed the environment, and has succeeded.
        read_file(f"/proc/{pid}/environ")


def connect(address: tuple[str, int]) -> None:
    with socket.socket() as connection:
        connection.connect(address)


def start_process(_: None) -> None:
    if (pid := os.fork()) == 0:
        os._exit(0)
    os.waitpid(pid, 0)


def send_signal(pid: int) -> None:
    os.kill(pid, 0)  # Signal 0 asks for permission and does nothing.


def set_limit(_: None) -> None:
    try:
        resource.setrlimit(resource.RLIMIT_AS, resource.getrlimit(resource.RLIMIT_AS))
    except ValueError as error:
        raise PermissionError from error


def take_memory(size: int) -> None:
    bytearray(size)


def compute(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        pass


def sleep(seconds: float) -> None:
    time.sleep(seconds)


def flood(size: int) -> None:
    for _ in range(size >> 20):
        print("x" * (1 << 20))


def own_id(_: None) -> int:
    return os.getpid()


def leave_a_file(_: None) -> str:
    with open("mine", "w"):
        return os.getcwd()


def list_files(folder: str) -> list[str]:
    return os.listdir(folder)


def fill_folder(sizes: list[int]) -> None:
    for number, size in enumerate(sizes):
        with open(str(number), "wb") as file:
            file.write(bytes(size))
