#!/usr/bin/env bash
# Which repetitions the table repairs finds in conversation by itself, and which it leaves alone.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

# check LANGUAGE: each line of input is "KIND|A's turn|B's turn|A's turn", where - expects no repair.
check() {
    cat >cases
    awk -F '|' '{ for (i = 2; i <= NF; i++)
        printf "case%02d 1 %s %d %d %s\n", NR, i % 2 ? "b" : "a", 2 * i, 2 * i + 2, $i }' cases >talk.stm
    misheard index "$1.db" talk.stm talk.stm --lang "$1" --lm none 2>/dev/null
    expect_equal "$(awk -F '|' '$1 != "-" { printf "case%02d %s\n", NR, $1 }' cases | paste -sd '|')" \
        "$(values recording,prompt_kind export "$1.db" repairs 2>/dev/null)"
}

check en <<'END'
open class|Is the ladder in the shed?|Sorry?|The ladder, is it in the shed?
open class|Nutmeg.|Hm?|Nutmeg.
open class|we left the keys at the station|huh|the keys are at the station
open class|My brother sells boats.|Oh, could you say that again, please.|Um.|Go on.|He sells boats.
partial|I spoke to the plumber.|To the what?|The plumber.
wrong repeat|Take fifteen drops.|Fifty drops?|No, fifteen.
wrong repeat|She moved to Austria.|Australia?|Austria.
-|Nutmeg.|Hm.|Nutmeg.
-|Did you stand on my foot?|Sorry.|You stood on my foot.
-|The computer has to stop.|You know what?|The computer has to stop.
-|Is the ladder in the shed?|Sorry?|Never mind, I found it.
-|I don't know.|Sorry?|I don't know.
-|Thank you very much.|You're welcome.|Thank you very much.
-|We painted the door blue.|Mm-hmm.|We painted the door blue.
-|Take fifteen drops.|Fifteen drops?|Yes, fifteen.
-|I bought apples.|Sorry, what did they cost?|The apples cost a pound.
-|I have a cough.|Any fever?|No, just a cough.
END
expect_equal 'nutmeg|plumber|fifteen' "$(values word export en.db repairs \
    --where recording=case02,case05,case06 2>/dev/null)"
check nl <<'END'
open class|De fiets staat in de schuur.|Hè?|In de schuur.
wrong repeat|Hij woont in Haarlem.|In Arnhem?|Nee, Haarlem.
-|Het regent hard.|Wat een weer hè?|Het regent hard.
-|Ik weet het niet.|Wat?|Ik weet het niet.
END
check de <<'END'
open class|Der Schlüssel liegt im Keller.|Wie bitte?|Im Keller.
-|Darf ich den Kuchen nehmen?|Bitte.|Den Kuchen nehme ich.
END
check fr <<'END'
open class|La clé est dans le tiroir.|Hein ?|Dans le tiroir.
partial|J'ai acheté une armoire.|Une quoi ?|Une armoire.
-|le train est parti|c'est la vie quoi|le train est parti
END
check es <<'END'
open class|La llave está en el cajón.|¿Cómo?|En el cajón.
-|No lo sé.|¿Qué?|No lo sé.
END
check zh <<'END'
open class|钥匙在厨房。|你说什么？|钥匙在厨房。
-|钥匙在厨房。|嗯。|钥匙在厨房。
END

# One who talks to a machine repeats without a prompt that the transcript shows.
printf 'call 1 a %s\n' "0 2 i don't know" "3 5 i don't know" '6 8 send four red boxes' \
    '9 11 send four red boxes' >alone.stm
awk '{ for (i = 6; i <= NF; i++) print $1, $2, $4 + (i - 6) * 0.4, 0.3, $i }' alone.stm >alone.ctm
misheard index alone.db alone.stm alone.ctm --lang en --lm none 2>/dev/null
expect_equal 'send four red boxes ' "$(values ref,prompt export alone.db repairs 2>/dev/null)"
