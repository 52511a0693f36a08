name: forward-pass
channels:
  - conda-forge
dependencies:
  - python=3.12 # Binder's default is too old
  - pip
  - pip:
      # Binder ignores requirements.txt, so the helper and its dependencies are installed here.
      - -e .
