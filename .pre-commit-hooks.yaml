# A change to one file can break another, and a deleted file is never passed, so the first two look at everything.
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

- id: referee-fmt
  name: referee fmt
  description: Give each changed rule file the standard layout.
  entry: referee fmt
  language: python
  files: \.rules$
