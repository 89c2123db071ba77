# Made by `@COMMAND@`.
name: @TITLE@
uuid: @UUID@
@AUTHORS@
source: Rabatka
# These are about the files of this package, which are under MIT OR Apache-2.0.
license: permission
rights_owner: The Rabatka developers
type: scoring
validation: custom
grading:
  show_test_data_groups: true
limits:
  memory: @MEMORY_MB@
  # The largest square is 10 MB of text, and another right one may be longer.
  output: 32
  # The model solutions read fast, and a solution that does not should pass too.
  time_multiplier: 10
