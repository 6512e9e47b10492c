entries:
  narration:
    title: Narration
    run: narration_scene()
  test:
    title: Test
    possible: able_cast() != []
    excuse: Nobody in the cast can act.
    run: test_scene()
  opposed_test:
    title: Opposed test
    possible: able_cast() != []
    excuse: Nobody in the cast can act.
    run: opposed_scene()
  fight:
    title: Fight
    possible: able_cast() != []
    excuse: Nobody in the cast can act.
    run: fight_scene()
  battle:
    title: Ship battle
    possible: is_shipless() or not is_crippled(crew_ship)
    excuse: The crew's ship is crippled, and needs repairs first.
    run: battle_scene()
  healing:
    title: Healing
    possible: patients() != []
    excuse: Nobody has a wound that is waiting for treatment.
    run: healing_scene()
  rest:
    title: Days pass
    run: rest_scene()
  repairs:
    title: Repairs
    possible: needs_repairs()
    excuse: The crew has no damaged ship.
    run: repair_scene()
  guest_star:
    title: Guest star
    run: guest_scene()
  new_crew:
    title: New crew
    possible: bereaved() != []
    excuse: Every player's character is alive.
    run: make_characters(bereaved())
  end_chapter:
    title: Chapter's end
    run: end_chapter()
  end_episode:
    title: End the episode
    run: roll_credits()
