#include "lang/labeller.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    const char *lang;
    /* Words with spaces between them. After a slash stands what a word must have: a tag, a
     * category or a phenomenon, or "none" for no phenomenon. */
    const char *text;
} Case;

/* The words that recognisers lost most in a study of conversation in three languages. */
static const Case lost_words[] = {
    {"nl", "uh/hesitation hum/backchannel uhm/hesitation oh/conversational ja/conversational"},
    {"nl", "hum/backchannel hum/backchannel"},
    {"nl",
     "d'r/reduction zit 'n/reduction/function beetje in ’t/reduction/DET glas zei ie/reduction"},
    {"nl", "de k-/fragment/conversational r-/fragment kat"},
    {"en", "uhhuh/backchannel mhm/backchannel uh/hesitation eh/hesitation um/hesitation"},
    {"en", "hm/backchannel mm/backchannel ah/backchannel huh/backchannel okay/backchannel"},
    {"en", "m-/fragment my e-/fragment ear"},
    {"de", "hm/backchannel mh/backchannel"},
    {"de",
     "det/reduction ham wa/reduction/PRON grade/reduction als 'n/reduction/DET witz se-/fragment"},
};

static const Case cues[] = {
    {"en", "well/discourse i slept well/content"},
    {"en", "are you fit and well/content"},
    {"en", "i like/VERB it and it was like/discourse really sore"},
    {"en", "it feels like/function a cramp"},
    {"en", "right/backchannel"},
    {"en", "it is my right/ADJ/none arm right/discourse"},
    {"en", "so/discourse it hurts so/function much"},
    {"en", "okay/discourse is that okay/ADJ/none"},
    {"en", "it was you/discourse know/discourse/conversational a mess"},
    {"en", "do you/none know/content the way"},
    {"en", "i/discourse mean/discourse that is what i/none mean/content"},
    {"en", "no/interjection there is no/DET pain"},
    {"en", "about five mm/NOUN/none across"},
    {"en", "in twenty/NUM/none oh/NUM five/NUM and twenty/none twenty/NUM and 1999/NUM"},
    {"en", "%hes/hesitation %bcack/backchannel we're gonna/reduction win $/SYM"},
    {"en", "she ran quickly/content/ADV but not/function there/function"},
    {"nl", "nou/discourse dat kan nou/function niet hè/discourse"},
    {"nl", "dus/discourse ik ging en hij bleef dus/function thuis"},
    {"nl", "dat is tweeëntwintig/NUM meter hoor/discourse"},
    {"de", "ja/conversational das ist ja/function gut ne/discourse"},
    {"de", "also/discourse ich habe ne/reduction/DET katze"},
    {"fr", "ben/discourse c'est/function bon/ADJ l'homme/DET/content est là quoi/discourse"},
    {"fr", "bon/discourse euh/hesitation il a un bon/content vin"},
    {"es", "pues/discourse bueno/discourse es muy bueno/content o/discourse sea/discourse"},
    {"zh",
     "嗯/conversational 那/hesitation 个/hesitation 呃/hesitation 我/PRON 的/PART 朋/NOUN 友/NOUN"},
    {"zh", "那/function 个/function 人 有 二/NUM 十/NUM 本 书"},
};

static const Case closed_classes[] = {
    {"de", "das muss/AUX/function man halt/function eh/function machen/content"},
    {"de", "kannst/AUX du kommen das is/AUX/reduction gut"},
    {"de", "der zug fährt ohne halt/content"},
    {"fr", "c'est genre/discourse nul 'fin/discourse parce/function que mmh-mmh/backchannel"},
    {"fr", "ce genre/content de film"},
    {"fr", "j'ai/function vu que j'ai/content un chien"},
    {"fr", "c/PRON est l/DET homme qu/PRON il a vu et j/PRON ai peur"},
    {"zh", "我 不/function 喜/content 欢 去 但 不/content 错/content"},
    {"zh", "en/backchannel em/backchannel"},
    {"zh", "嗯/hesitation 我 们 走"},
    {"en", "it is like/function a cramp"},
    {"en", "we waited for like/discourse an hour"},
    {"en", "we're gonna/function/reduction go cause/SCONJ/reduction it is late"},
    {"en", "bruh/interjection i'm'a/function go he finna/function leave"},
    {"en", "the cause/content/none is clear and it can cause/content/none pain"},
    {"en", "it can cause/content/none you pain"},
    {"en", "i have been like/discourse running all day"},
    {"de", "halt/VERB/content die tür"},
    {"de", "woll'n/AUX/reduction wir gehen"},
    {"de", "dann könnten wir/repair man ja gehen"},
    {"de", "dann glaub ich/none du bist müde"},
    {"de", "damit das/none 'ne szene ist"},
    {"en", "a big/none big/none big house"},
    {"fr", "j'sais/content/reduction pas"},
    {"nl", "ik wil/function zelf/function heel/function ver reizen/content"},
    {"es", "ni/CCONJ come mucho/function pan/content"},
};

static const Case disfluencies[] = {
    {"en", "the/repetition/function the/none cat"},
    {"en", "i/repetition was/repetition uh/hesitation i/none was/none there"},
    {"en", "um/hesitation um/hesitation mhm/backchannel mhm/backchannel"},
    {"en", "it is very/none very good"},
    {"nl", "ik zei dat/none dat kon"},
    {"en", "we/repair went/repair we/none drove/none there"},
    {"en", "i/none think/none i know him"},
    {"en", "it is the/none mo-/fragment most"},
    {"de", "die/repetition die/none kommt"},
    {"de", "die frau die/none die katze hat"},
    {"en", "the/repair red/repair/content uh the/none blue/none one"},
    {"en", "it is in/repair the/repair uh on/none the/none table"},
    {"en", "i/repetition you/discourse know i/none left"},
    {"en", "she came in and she sat down/none"},
    {"en", "the more/none you read the/none more you know"},
    {"de", "ich/repair hab/repair äh ich/none hatte eine katze"},
    {"nl", "ik/repair was/repair uh ik/none ben thuis"},
    {"es", "fuimos a/repair la/repair eh a/none un bar"},
};

static void expect_label(Token token, const char *word, const char *label)
{
    const char *phenomenon = phenomenon_names[token_phenomenon(token)];
    const char *has[] = {pos_names[token.pos], category_names[token_category(token)],
                         *phenomenon ? phenomenon : "none", NULL};
    if (!g_strv_contains(has, label)) {
        g_printerr("%s is %s/%s/%s, not %s\n", word, has[0], has[1], has[2], label);
        g_test_fail();
    }
}

static GArray *tokens_of(Vocabulary *vocabulary, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        Token token = {.word = vocabulary_intern(vocabulary, *word, strcspn(*word, "/"))};
        g_array_append_val(tokens, token);
    }
    return tokens;
}

static GArray *labelled(const char *lang, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Grammar) grammar = grammar_load(lang, &error);
    g_assert_no_error(error);
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Labeller) labeller = labeller_new(grammar, vocabulary);
    GArray *tokens = tokens_of(vocabulary, text);
    labeller_label(labeller, (Token *)tokens->data, tokens->len);
    return tokens;
}

static void check(const Case *cases, gsize count)
{
    for (const Case *item = cases; item < cases + count; item++) {
        g_autoptr(GArray) tokens = labelled(item->lang, item->text);
        g_auto(GStrv) words = g_strsplit(item->text, " ", -1);
        for (guint i = 0; words[i]; i++) {
            g_auto(GStrv) parts = g_strsplit(words[i], "/", -1);
            for (guint part = 1; parts[part]; part++)
                expect_label(g_array_index(tokens, Token, i), parts[0], parts[part]);
        }
    }
}

static void test_lost_words(void)
{
    check(lost_words, G_N_ELEMENTS(lost_words));
}

static void test_cues(void)
{
    check(cues, G_N_ELEMENTS(cues));
}

static void test_closed_classes(void)
{
    check(closed_classes, G_N_ELEMENTS(closed_classes));
}

static void test_disfluencies(void)
{
    check(disfluencies, G_N_ELEMENTS(disfluencies));
}

static void test_spelling_makes_no_difference(void)
{
    g_autoptr(GArray) plain = labelled("en", "well it's like th- the 'cause of uh-huh may march");
    g_autoptr(GArray) written =
        labelled("en", "“Well, -- IT’S like... Th- (the) 'Cause of: Uh-huh. 'May' ＭＡＲＣＨ--");
    g_assert_cmpuint(g_array_index(written, Token, 1).pos, ==, POS_PUNCT);
    g_array_remove_index(written, 1);
    for (guint i = 0; i < plain->len; i++) {
        g_assert_cmpuint(g_array_index(plain, Token, i).pos, ==,
                         g_array_index(written, Token, i).pos);
        g_assert_cmpuint(g_array_index(plain, Token, i).traits, ==,
                         g_array_index(written, Token, i).traits);
    }
}

static void test_given_labels(void)
{
    g_autoptr(Grammar) grammar = grammar_load("en", NULL);
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Labeller) labeller = labeller_new(grammar, vocabulary);
    g_autoptr(GArray) array = tokens_of(vocabulary, "well um the the cat");
    Token *tokens = (Token *)array->data;
    token_set_labels(&tokens[0], POS_NOUN, CATEGORY_CONTENT, PHENOMENON_NONE);
    token_set_labels(&tokens[1], POS_X, CATEGORY_CONTENT, PHENOMENON_NONE);
    token_set_labels(&tokens[2], POS_DET, CATEGORY_FUNCTION, PHENOMENON_NONE);
    tokens[4].traits = TOKEN_OVERLAP;
    labeller_label(labeller, tokens, array->len);
    labeller_label(labeller, NULL, 0);

    expect_label(tokens[0], "well", "NOUN");
    expect_label(tokens[1], "um", "X");
    expect_label(tokens[2], "the", "none");
    expect_label(tokens[3], "the", "repetition");
    expect_label(tokens[4], "cat", "NOUN");
    g_assert_true(tokens[4].traits & TOKEN_OVERLAP);
}

static void test_long_utterances(void)
{
    static const Case loops[] = {{"en", "record "}, {"zh", "学 生 𠮷 "}};
    for (guint i = 0; i < G_N_ELEMENTS(loops); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint copies = 0; copies < 3000; copies++)
            g_string_append(text, loops[i].text);
        g_autoptr(GArray) tokens = labelled(loops[i].lang, text->str);
        for (guint at = 0; at < tokens->len; at++)
            g_assert_cmpuint(token_category(g_array_index(tokens, Token, at)), !=, CATEGORY_NONE);
    }
}

static void test_overriding(void)
{
    g_autoptr(Grammar) shipped = grammar_load("en", NULL);
    test_pack_file("en", "hesitation.txt", "\uFEFFHmpf\r\n");
    test_pack_file("en", "cues.txt",
                   "@hedge  sort|kind\ndiscourse/ADV !DET [@hedge of] ADJ|VERB&!done\n");
    g_autoptr(Grammar) own = grammar_load("en", NULL);
    g_assert_cmpstr(grammar_version(shipped), !=, grammar_version(own));
    check(&(Case){"en",
                  "hmpf/hesitation it is sort/discourse/ADV of/discourse red a kind/none of red"},
          1);
}

static void expect_refusal(const char *lang, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(grammar_load(lang, &error));
    g_assert_nonnull(strstr(error->message, message));
}

static void test_bad_packs(void)
{
    static const char *const rules[][2] = {
        {"discourse well", "needs brackets"},
        {"discourse", "needs brackets"},
        {"filler [well]", "“filler” is no phenomenon"},
        {"discourse @nothing [well]", "“@nothing” is no"},
        {"discourse [well] NOWN", "“NOWN” is no"},
        {"@set a||b", "“” is no"},
        {"discourse [ADV]", "must name words"},
        {"discourse [well] a b c d e", "only 4 places"},
        {"discourse a b c d e [well] a b c d e f", "only 4 places"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++) {
        test_pack_file("en", "cues.txt", rules[i][0]);
        expect_refusal("en", rules[i][1]);
    }
    test_pack_file("en", "word-class.txt", "aux must\n");
    expect_refusal("en", "word-class.txt: “aux” is no tag");
    test_pack_file("en", "backchannel.txt", "i see\n");
    expect_refusal("en", "backchannel.txt: “i see” is not one word");
    expect_refusal("tlh", "has no tagger");
    g_assert_false(grammar_exists("tlh") || grammar_exists(NULL));
    g_assert_true(grammar_exists("zh"));
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/labeller/lost-words", test_lost_words);
    g_test_add_func("/labeller/cues", test_cues);
    g_test_add_func("/labeller/closed-classes", test_closed_classes);
    g_test_add_func("/labeller/disfluencies", test_disfluencies);
    g_test_add_func("/labeller/spelling", test_spelling_makes_no_difference);
    g_test_add_func("/labeller/given-labels", test_given_labels);
    g_test_add_func("/labeller/long-utterances", test_long_utterances);
    g_test_add_func("/labeller/overriding", test_overriding);
    g_test_add_func("/labeller/bad-packs", test_bad_packs);
    return g_test_run();
}
