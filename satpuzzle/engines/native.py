"""An engine's kernel as machine code: compiled by Numba once, and then loaded by llvmlite alone.

Numba's own cache would cost every run the import of Numba and NumPy, six times this load.
"""

import ctypes
import hashlib
import os
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

from platformdirs import user_cache_path

from satpuzzle.errors import InternalFault, PuzzleError, Unavailable
from satpuzzle.files import write_whole
from satpuzzle.watch import Watch

Kernel = Callable[[Iterable["array[int]"], int], int]
"""From an engine's arrays of words and a number, to a number. It releases the GIL."""

SYMBOL = "satpuzzle_kernel"
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
_SOURCES = ("{}/*kernel.py", "{}/layout.py", "{}/components.py", "intrinsics.py", "native.py")
_DIGEST_BYTES = hashlib.sha256().digest_size

_loading = Lock()
_loaded: dict[str, tuple[Kernel, object]] = {}  # each kernel, with the owner of its code
_failures: dict[str, str] = {}  # so that each puzzle of a batch does not try again


def kernel(engine: str, watch: Watch) -> Kernel:
    """The function `run` in the `kernel.py` of this engine's package."""
    with _loading:
        if engine not in _loaded and engine not in _failures:
            try:
                _loaded[engine] = _load(engine, watch)
            except (ImportError, OSError, RuntimeError) as error:
                cause = f"the {engine} engine cannot be compiled or loaded here: {error}"
                _failures[engine] = cause
        if engine in _failures:
            raise Unavailable(_failures[engine])
        return _loaded[engine][0]


def _load(engine: str, watch: Watch) -> tuple[Kernel, object]:
    import llvmlite.binding as llvm

    owner = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _this_machine())
    owner.add_object_file(llvm.ObjectFileRef.from_data(_machine_code(engine, watch)))
    owner.finalize_object()
    function = _SIGNATURE(owner.get_function_address(SYMBOL))

    def run(memory: Iterable["array[int]"], number: int) -> int:
        pointers = array("Q", [words.buffer_info()[0] for words in memory])
        return int(function(pointers.buffer_info()[0], number))

    return run, owner


def _machine_code(engine: str, watch: Watch) -> bytes:
    path = user_cache_path("satpuzzle") / f"{engine}-{_fingerprint(engine)}.bin"
    with suppress(OSError):
        stored = path.read_bytes()
        digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if hashlib.sha256(code).digest() == digest:
            return code
    from satpuzzle.worker import Worker

    watch.log(f"compiling the {engine} engine; later runs reuse it")
    with Worker(Compiler) as worker:  # a process, so that a time limit or Ctrl-C can end it
        (code,) = worker.stream(watch, "machine_code", engine)
    with suppress(OSError, PuzzleError):  # with nowhere to keep it, each run compiles
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, [hashlib.sha256(code).digest(), code])
    return bytes(code)


class Compiler:
    def machine_code(self, engine: str) -> Iterator[bytes]:
        for name in [name for name in os.environ if name.startswith("NUMBA_")]:
            del os.environ[name]  # settings for the user's own code, which would break this
        os.environ.update(NUMBA_DISABLE_JIT="0", NUMBA_OPT="3")  # over any .numba_config.yaml
        import llvmlite.binding as llvm
        from numba import cfunc, types

        run = import_module(f"{__package__}.{engine}.kernel").run
        signature = types.int64(types.CPointer(types.CPointer(types.int64)), types.int64)
        compiled = cfunc(signature, error_model="numpy", forceinline=True)(run)
        module = llvm.parse_assembly(compiled.inspect_llvm())
        module.get_function(compiled.native_name).name = SYMBOL
        for function in module.functions:
            if function.is_declaration and not function.name.startswith("llvm."):
                raise InternalFault(f"the compiled {engine} depends on {function.name}")
        yield _this_machine().emit_object(module)


def _this_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=_features(), opt=3, jit=True
    )


def _features() -> str:
    import llvmlite.binding as llvm

    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # not every platform can list them
        return ""


def _fingerprint(engine: str) -> str:
    import llvmlite.binding as llvm

    paths = (
        x for name in _SOURCES for x in sorted(Path(__file__).parent.glob(name.format(engine)))
    )
    sources = [path.read_bytes() for path in paths]
    machine = [llvm.llvm_version_info, llvm.get_process_triple(), llvm.get_host_cpu_name()]
    return hashlib.sha256(repr([sources, machine, _features()]).encode()).hexdigest()[:24]
