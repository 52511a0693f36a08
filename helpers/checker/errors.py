"""Explain an exception in the course's terms, and find the student's own line."""

import linecache
import re
import sys
import traceback

import numpy as np

# Tried in order against "TypeName: message".
MEANINGS = {
    r"ellipsis": "a blank is left: Replace each `...` with your own code.",
    r"my_\w+\(\).* argument|<lambda>\(\).* argument": "wrong arguments: Keep the `def` line as the exercise gives it.",
    r"UnboundLocalError": "variable used before it has a value: Give it a starting value before the loop, and make sure that it has one even if the loop never runs.",
    r"name '(e|exp)' is not": "undefined name: Python has no `e` or `exp` of its own. e to the power t is `np.exp(t)`.",
    r"NameError": "undefined name: Check its spelling and its capitals. NumPy's functions need `np.` in front, and a size such as `m` has to be read from the arguments.",
    r"bitwise_xor|for \^": "^ used for a power: In Python a power is `**`.",
    r"not have enough dimensions": "@ used on a single number: `@` is for vectors and matrices. Multiply single numbers with `*`.",
    r"matmul|not aligned": "shapes do not fit in a matrix product: The left factor needs as many columns as the right one has rows. Check the order of the factors, and any `.T`.",
    r"broadcast input array|shape mismatch": "result does not fit where it is stored: Compare the shapes on the two sides of `=`. `A[:, i]` is flat and `A[:, [i]]` is a column, and the array must have been made with the right sizes.",
    r"broadcast": "shapes do not fit entry by entry: `+`, `-` and `*` pair up entries, so the shapes must match. The matrix product is `@`, and a bias must be a column.",
    r"converted to Python scalars|must be real number": "an array where one number is needed: `math.exp` and `float` take a single number; `np.exp` takes a whole array. An entry of a column is `x[k, 0]`.",
    r"element with a sequence": "an array stored in a single entry: One entry holds one number, and the rows of an array are of equal length. `x[k]` of a column is still an array; `x[k, 0]` is a number.",
    r"as a data type|Field elements must be": "brackets missing round a shape or list: `np.zeros`, `np.array` and their kin take it as one argument, as in `np.zeros((2, 3))`.",
    r"'(tuple|list|numpy.ndarray)' object is not callable": "round brackets used to index: Index with square brackets, as in `X.shape[1]`. A product needs its `*` or `@` written out.",
    r"object is not callable": "a number used as a function: Python needs the `*` in `2 * (a + b)`, and a variable must not take the name of a function that you call.",
    r"'(builtin_function_or_method|function|numpy.ufunc)'": "a function used without calling it: Call it with round brackets and its argument, as in `f(p)`.",
    r"'(numpy\.)?float\d*' object cannot be interpreted|indices must be (of )?integer.*(float|type)|only integers, slices": "a float used as an index or a count: Indices and sizes must be integers. `/` and `np.zeros` both give floats.",
    r"cannot be interpreted as an integer|only integer scalar arrays": "a shape or an array used as a count: `range` and sizes need one integer, such as `len(x)` or `X.shape[1]`.",
    r"(int\d*|float\d*)' object is not iterable|over a 0-d|has no len|unsized": "a single number treated as a list: A number has no length and no entries. To count up to `n`, loop over `range(n)`.",
    r"tuple index out of range|AxisError": "asks for an axis that is not there: A flat array has only axis 0, and a matrix has axes 0 and 1.",
    r"too many indices|invalid index to scalar|not subscriptable": "too many indices: A matrix takes two indices, a flat array one, and a number none.",
    r"(list|tuple) indices must be": "a list indexed like an array: A list takes one integer index. `for item in items` gives the items themselves, not their positions.",
    r"list assignment index": "assigns past the end of a list: An empty list has no places yet. Use `append`, or make an array of the right shape first.",
    r"list index out of range": "index past the end of a list: The last position is `len(items) - 1`. Check where the loop stops, and that you index with positions and not with the items themselves.",
    r"IndexError": "index out of range: Python counts from 0 to n - 1. Check where the loop stops, that it reads its size from the arguments, and that rows and columns are not swapped in the index or the shape.",
    r"unpack": "unpacks the wrong number of values: The names left of `=` or `in` must match what is on the right. Each layer is one `(W, b)` pair, and a flat array's shape has one number.",
    r"NoneType": "uses None as a value: Something here gave None. `append` changes its list and returns None, as does a function with no `return`.",
    r"'tuple' object has no attribute '(W|b|activation)'": "a pair treated as a Layer: Here each layer is a plain pair, so use `for W, b in layers`.",
    r"'(list|tuple)' object has no attr|multiply sequence|concatenate (list|tuple)|operand.*'(list|tuple)'": "a list or pair treated as an array: Lists have no `.shape`, `.T` or arithmetic. Take out the array that you mean, or convert with `np.array`.",
    r"AttributeError": "no such attribute: Check the spelling, and what kind of thing stands before the dot. An array has no `append`, and a plain number has no `shape`.",
    r"truth value": "if used on a whole array: `if` needs one True or False, and an array has one for each entry. Use arithmetic that works on all of them.",
    r"Cannot cast ufunc": "floats written into an integer array: `+=` and its kin keep the array's type. Make a new array, as in `a = a + b`.",
    r"concatenat|same shape|same number of dim|must be passed as a|stack\(\)": "pieces do not fit together: Pass the pieces as one list, and make sure that they agree in every size but the one being joined.",
    r"cannot reshape": "reshape to the wrong size: `reshape` keeps the number of entries, so take the sizes from the arguments.",
    r"ZeroDivisionError": "division by zero: Look at what the divisor is for this input.",
    r"OverflowError": "overflow: `math.exp` and `**` on plain floats raise for a huge result. `np.exp` gives infinity, which does no harm here.",
    r"RecursionError": "the function calls itself without end: Check that you meant to use its own name inside it.",
}  # fmt: skip


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def meaning(error: BaseException) -> str | None:
    return next((text for sign, text in MEANINGS.items() if re.search(sign, summary(error))), None)


def locate(error: BaseException) -> str:
    """The last line of the student's own that ran, the shapes on it, and the error."""
    where = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package == "__main__" or package not in {"helpers", "numpy", *sys.stdlib_module_names}:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            known = frame.f_globals | dict(frame.f_locals)
            names = dict.fromkeys(re.findall(r"\w+", line) or frame.f_locals)
            arrays = [name for name in names if isinstance(known.get(name), np.ndarray)]
            shapes = "".join(f"{name} has shape {known[name].shape}\n" for name in arrays)
            where = f"line {number}:  {line}\n{shapes}"
    return where + summary(error)[:500]
