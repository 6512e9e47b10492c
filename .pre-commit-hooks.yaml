# A change to one file can break another, and a deleted file is never passed, so both hooks look at everything.
- id: referee-check
  name: referee check
  description: Check every ruleset and variant in the repository.
  entry: referee check
  language: python
  pass_filenames: false
  always_run: true

- id: referee-test
  name: referee test
  description: Run the examples of every ruleset in the repository.
  entry: referee test
  language: python
  pass_filenames: false
  always_run: true
