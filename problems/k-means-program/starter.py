import sys


def main():
    """Read k and the points from standard input, cluster them, and print the result."""
    lines = sys.stdin.read().splitlines()
    # Your code goes here, in place of this line.
    print(f"read {len(lines)} lines")


if __name__ == "__main__":
    main()
